import { Grid } from "../designs/grid";
import { Icon } from "../ui/icon";
import { useKeys } from "../ui/use-keys";
import { LikesStrip } from "./likes-strip";
import type { OpenRound, Play } from "./play";

export function RoundView({ play, round }: { play: Play; round: OpenRound }) {
  useKeys({ n: ({ repeat }) => repeat || play.advance() });
  const unsent = play.picked.value.flatMap(
    (name) => round.items.find(({ design }) => design.name === name)?.design ?? [],
  );
  return (
    <>
      <main class="stage">
        <Grid label={`Round ${round.number}`} items={round.items} liking={play} busy={play.isLocked.value} />
      </main>
      <footer class="dock">
        <LikesStrip sent={round.likes} unsent={unsent} />
        <p class="dock-keys">
          <span>
            <kbd>←</kbd>
            <kbd>→</kbd> Move
          </span>
          <span>
            <kbd>Space</kbd> Like
          </span>
          <span>
            <kbd>V</kbd> View
          </span>
          <span>
            <kbd>N</kbd> Next
          </span>
        </p>
        <button
          type="button"
          class="button primary advance"
          aria-keyshortcuts="N"
          aria-disabled={!play.canAdvance.value}
          onClick={({ detail: clicks }) => clicks > 1 || play.advance()}
        >
          {round.isLast ? "See your likes" : "Next round"} <Icon name="onward" />
        </button>
      </footer>
    </>
  );
}
