import "./tile.css";
import { useId } from "preact/hooks";
import { Icon } from "../ui/icon";
import { capitalized } from "../wording";
import type { Item, Liking } from "./item";
import { Picture } from "./picture";

interface Props {
  item: Item;
  liking?: Liking;
  isTabStop: boolean;
  lazy?: boolean;
  onFocus: () => void;
  onView: () => void;
}

export function Tile({ item: { design, reason }, liking, isTabStop, lazy, onFocus, onView }: Props) {
  const reasonId = useId();
  return (
    <li class="tile" data-design={design.name}>
      <button
        type="button"
        class="tile-face"
        aria-label={design.title}
        aria-describedby={reason ? reasonId : undefined}
        aria-pressed={liking?.isLiked(design)}
        tabIndex={isTabStop ? 0 : -1}
        onFocus={onFocus}
        onClick={({ currentTarget }) => {
          // Safari does not focus a button that is clicked.
          currentTarget.focus();
          if (liking) liking.toggle(design);
          else onView();
        }}
      >
        <Picture design={design} size="medium" lazy={lazy} />
        {liking && (
          <span class="tile-heart">
            <Icon name="heart" />
          </span>
        )}
        <span class="tile-caption">
          <b>{design.title}</b>
          {reason && <span id={reasonId}>{capitalized(reason)}</span>}
        </span>
      </button>
      {liking && (
        <button
          type="button"
          class="tile-enlarge"
          aria-label={`See ${design.title} large`}
          title="See it large (V)"
          tabIndex={-1}
          onClick={onView}
        >
          <Icon name="enlarge" />
        </button>
      )}
    </li>
  );
}
