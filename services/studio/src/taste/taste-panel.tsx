import "./taste.css";
import { messageOf } from "@moodloop/client";
import { api } from "../api";
import { Thumbs } from "../designs/thumbs";
import type { Play } from "../rounds/play";
import { Icon } from "../ui/icon";
import { Section } from "../ui/section";
import { useLoad } from "../ui/use-load";
import { labelOf, percent } from "../wording";

export function TastePanel({ play }: { play: Play }) {
  const [session, likes] = [play.round.value?.session, play.marking.sent.value];
  const { value: taste, error } = useLoad(
    async () => (likes.length ? api.preference.getTaste({ session }) : undefined),
    [likes],
  );
  if (likes.length === 0)
    return (
      <p class="panel-intro">
        Nothing yet. Like a few designs and go to the next round, and your colors and what matters to you show
        here.
      </p>
    );
  if (error) return <p class="problem">{messageOf(error)}</p>;
  if (!taste) return null;
  const weights = Object.entries(taste.aspectWeights).sort(([, a], [, b]) => b - a);
  const palette = taste.palette.map(({ color }) => color);
  return (
    <>
      {taste.settled && <p class="panel-intro">Your taste has settled. More rounds will add little.</p>}
      <Section title="What matters to you">
        <dl class="weights">
          {weights.map(([aspect, weight]) => (
            <div key={aspect} style={{ "--share": percent(weight) }}>
              <dt>{labelOf(aspect)}</dt>
              <dd>{percent(weight)}</dd>
            </div>
          ))}
        </dl>
      </Section>
      {palette.length > 0 && (
        <Section title="Your palette">
          <div class="palette" role="img" aria-label={palette.join(", ")}>
            {taste.palette.map(({ color, share }) => (
              <i
                key={color}
                title={`${color}, ${percent(share)}`}
                style={{ background: color, flexGrow: 100 * share }}
              />
            ))}
          </div>
          <div>
            <button type="button" class="button small" onClick={() => play.steer({ palette })}>
              <Icon name="lock" /> Lock this palette
            </button>
          </div>
        </Section>
      )}
      <Section title="Typical of your taste">
        <div class="typical">
          <Thumbs designs={taste.typical} />
        </div>
      </Section>
    </>
  );
}
