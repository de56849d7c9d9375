import { editLimits, limitsFrom, weightsFrom } from "../search/query";
import { adjust, route, step } from "../shell/route";
import { Filters } from "../steering/filters";
import { Check } from "../ui/check";
import { Choice } from "../ui/choice";
import { NumberField } from "../ui/number-field";
import { Section } from "../ui/section";
import { Slider } from "../ui/slider";
import { capitalized } from "../wording";
import { newSeed, RANDOM } from "./finding";

interface Props {
  catalog: string;
  hasSession: boolean;
  onChooseMiddle: () => void;
}

const METHODS = [
  ["", "Smoothest"],
  ["linear", "Linear"],
  ["shortest", "Shortest"],
] as const;
const HINTS: Record<string, string> = {
  "": "Exactly as long as you ask, with no repeats and no big jump.",
  linear: "As published, by look or color: even steps along a line. It may repeat designs.",
  shortest:
    "As published, by look or color: from neighbor to neighbor. It picks its own length, and may find no way.",
};

export function OptionsPanel({ catalog, hasSession, onChooseMiddle }: Props) {
  const { by = "", method = "", taste, limits, dimensions = "", neighbors = "" } = route.value;
  const weights = weightsFrom(by);
  const weigh = (aspect: string, weight: number) =>
    adjust({
      by: Object.entries({ ...weights, [aspect]: weight })
        .map((pair) => pair.join(":"))
        .join(),
    });
  return (
    <>
      {by.includes(":") && (
        <Section title="The mix">
          {["look", "shape", "color", "texture"].map((aspect) => (
            <Slider
              key={aspect}
              label={capitalized(aspect)}
              ends={[`No ${aspect}`, `More ${aspect}`]}
              min={0}
              step={0.125}
              value={weights[aspect] ?? 0}
              onCommit={(weight) => weigh(aspect, weight)}
            />
          ))}
        </Section>
      )}
      <Section title="Go through">
        <div class="pills">
          <button type="button" class="button small" onClick={onChooseMiddle}>
            A design…
          </button>
          <button
            type="button"
            class="button small"
            onClick={() => step({ via: RANDOM, seed: newSeed(), fan: "", more: "" })}
          >
            A random middle
          </button>
        </div>
      </Section>
      {hasSession && !method && (
        <Check
          label="Favor my taste"
          isOn={Boolean(taste)}
          onChange={(isOn) => step({ taste: isOn ? "1" : "" })}
        />
      )}
      <Section title="Method" hint={HINTS[method]}>
        <Choice
          label="Method"
          options={METHODS}
          value={method}
          onChoose={(method) => step({ method, fan: "", more: "" })}
        />
        {method === "linear" && (
          <span class="range">
            Dimensions
            <NumberField
              label="Dimensions"
              hint="all"
              value={dimensions}
              wholeNumbers={[1, 4096]}
              onCommit={(dimensions) => adjust({ dimensions })}
            />
          </span>
        )}
        {method === "shortest" && (
          <span class="range">
            Neighbors
            <NumberField
              label="Neighbors"
              hint="8"
              value={neighbors}
              wholeNumbers={[1, 32]}
              onCommit={(neighbors) => adjust({ neighbors })}
            />
          </span>
        )}
      </Section>
      <Section title="Pass only">
        <Filters catalog={catalog} rules={limitsFrom(limits)} onEdit={editLimits} />
      </Section>
    </>
  );
}
