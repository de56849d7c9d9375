import type { Catalog, Steering } from "@moodloop/client";
import type { Play } from "../rounds/play";
import { Fold } from "../ui/fold";
import { Slider } from "../ui/slider";
import { capitalized } from "../wording";
import { Range } from "./range";
import { ruleOn, ruleText } from "./rules";
import { scorerLabel } from "./scorer-names";
import { useScorers } from "./use-scorers";

export function Scorers({
  play,
  steering,
  catalogs,
}: {
  play: Play;
  steering: Steering;
  catalogs: Catalog[];
}) {
  return (
    <div>
      {useScorers(play.catalog, catalogs, steering.brief).map(({ name, about, warning }) => {
        const label = scorerLabel(name, play.catalog);
        const rule = ruleOn(steering.limits, { case: "scorer", value: name });
        const weight = steering.tilts.find(({ scorer }) => scorer === name)?.weight ?? 0;
        const isShown = steering.shownScorers.includes(name);
        const state = [isShown && "shown", weight && (weight > 0 ? "higher" : "lower"), ruleText(rule)]
          .filter(Boolean)
          .join(", ");
        const show = ({ shownScorers }: Steering) => ({
          shownScorers: [...shownScorers.filter((other) => other !== name), ...(isShown ? [] : [name])],
        });
        const tilt = (weight: number) =>
          play.steer(({ tilts }) => ({
            tilts: [
              ...tilts.filter(({ scorer }) => scorer !== name),
              ...(weight ? [{ scorer: name, weight }] : []),
            ],
          }));
        return (
          <Fold key={name} title={label} state={state} flag={warning && "unreliable"}>
            <p class="aside">{about}</p>
            {warning && <p class="aside warning">{capitalized(warning)}</p>}
            <div class="pills">
              <button type="button" class="pill" aria-pressed={isShown} onClick={() => play.steer(show)}>
                Show on designs
              </button>
            </div>
            <Slider
              label={`Tilt by ${label}`}
              ends={["Favor lower", "Favor higher"]}
              min={-1}
              step={0.25}
              value={weight}
              onCommit={tilt}
            />
            <Range
              label={label}
              rule={rule}
              onEdit={(edit) => play.steer(({ limits }) => ({ limits: edit(limits) }))}
            />
          </Fold>
        );
      })}
    </div>
  );
}
