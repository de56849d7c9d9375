import { Grid } from "../designs/grid";
import { Icon } from "../ui/icon";
import { useKeys } from "../ui/use-keys";
import { LikesStrip } from "./likes-strip";
import type { OpenRound } from "./open-round";
import type { Play } from "./play";
import { Undo } from "./undo";

export function RoundView({ play, round }: { play: Play; round: OpenRound }) {
  useKeys({ n: ({ repeat }) => repeat || play.advance() });
  return (
    <>
      <main class="stage">
        <Grid label={`Round ${round.number}`} items={round.items} busy={play.isLocked.value} />
      </main>
      <footer class="dock">
        <LikesStrip marking={play.marking} />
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
            <kbd>M</kbd> More
          </span>
          <span>
            <kbd>N</kbd> Next
          </span>
        </p>
        <Undo play={play} />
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
