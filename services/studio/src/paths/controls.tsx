import { NamedPicture } from "../designs/named-picture";
import { unpackNames } from "../designs/names";
import { adjust, route, step } from "../shell/route";
import { Choice } from "../ui/choice";
import { Icon } from "../ui/icon";
import { NumberField } from "../ui/number-field";
import { LONGEST, lengthOf } from "./finding";

export type Stop = "from" | "to" | "via";

const MIX = "look:0.5,shape:0.5,color:0.5";

export function Controls({ catalog, onChoose }: { catalog: string; onChoose: (stop: Stop) => void }) {
  const params = route.value;
  const { from, to, fan, by = "" } = params;
  const aspects = [
    ["", "Look"],
    ["shape", "Shape"],
    ["color", "Color"],
    [by.includes(":") ? by : MIX, "Mix"],
  ] as const;

  function end(stop: Stop, label: string) {
    const [name] = stop === "to" && fan ? [] : unpackNames(catalog, params[stop]);
    return (
      <button type="button" class="subject" onClick={() => onChoose(stop)}>
        {name ? (
          <NamedPicture name={name} />
        ) : (
          <span class="picture vacant">
            <Icon name="plus" />
          </span>
        )}
        <b>{label}</b>
      </button>
    );
  }

  return (
    <>
      <div class="ends">
        {end("from", "From")}
        <button
          type="button"
          class="button small quiet round"
          aria-label="Swap the ends"
          title="Swap the ends"
          onClick={() => step({ from: to, to: from, more: "", fan: "" })}
        >
          <Icon name="swap" />
        </button>
        {end("to", "To")}
      </div>
      <Choice label="Go by" options={aspects} value={by} onChoose={(by) => step({ by })} />
      {(params.method !== "shortest" || fan) && (
        <span class="range length">
          <NumberField
            label="Length"
            value={String(lengthOf(params))}
            wholeNumbers={[2, LONGEST]}
            onCommit={(length) => adjust({ length, more: "" })}
          />
          designs
        </span>
      )}
    </>
  );
}
