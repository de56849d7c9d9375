import { Icon } from "../ui/icon";
import { useKeys } from "../ui/use-keys";
import type { Play } from "./play";

export function Undo({ play }: { play: Play }) {
  useKeys({ u: ({ repeat }) => repeat || play.undo() });
  if ((play.round.value?.number ?? 1) === 1) return null;
  return (
    <button
      type="button"
      class="button quiet"
      title="Back to the last round and its marks (U)"
      aria-keyshortcuts="U"
      onClick={({ detail: clicks }) => clicks > 1 || play.undo()}
    >
      <Icon name="undo" /> Undo
    </button>
  );
}
