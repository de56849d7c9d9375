import "./grid.css";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useKeys } from "../ui/use-keys";
import type { Item, Liking } from "./item";
import { Tile } from "./tile";
import { Viewer } from "./viewer";

export const GRID_SIZE = 18;
const SHORT_SIZE = 8;

interface Props {
  label: string;
  items: Item[];
  liking?: Liking;
  busy?: boolean;
}

export function Grid({ label, items, liking, busy }: Props) {
  const list = useRef<HTMLUListElement>(null);
  const isPointing = useRef(false);
  const [focused, setFocused] = useState(0);
  const [viewed, setViewed] = useState<number>();
  useLayoutEffect(() => setViewed(undefined), [label]);

  const faces = () => [...(list.current?.querySelectorAll<HTMLElement>(".tile-face") ?? [])];
  const placeOf = (selector: string) => faces().findIndex((face) => face.parentElement?.matches(selector));
  const tabStop = Math.min(focused, items.length - 1);

  function move(across: number, down: number): void {
    if (!list.current) return;
    isPointing.current = false;
    const columns = getComputedStyle(list.current).gridTemplateColumns.split(" ").length;
    const from = placeOf(":focus-within");
    faces()[from < 0 ? tabStop : from + across + down * columns]?.focus();
  }

  useKeys({
    arrowleft: () => move(-1, 0),
    arrowright: () => move(1, 0),
    arrowup: () => move(0, -1),
    arrowdown: () => move(0, 1),
    v: () => setViewed(isPointing.current && placeOf(":hover") >= 0 ? placeOf(":hover") : tabStop),
  });

  // Tiles are keyed by place, so that the focus stays where it is when the designs change.
  return (
    <>
      <ul
        ref={list}
        class={`grid ${lengthOf(items)}`}
        onPointerMove={() => {
          isPointing.current = true;
        }}
        aria-label={label}
        aria-busy={busy}
      >
        {items.map((item, place) => (
          <Tile
            key={place}
            item={item}
            liking={liking}
            isTabStop={place === tabStop}
            lazy={place >= GRID_SIZE}
            onFocus={() => setFocused(place)}
            onView={() => setViewed(place)}
          />
        ))}
      </ul>
      {viewed !== undefined && (
        <Viewer
          items={items}
          place={viewed}
          liking={liking}
          onMove={setViewed}
          onClose={() => setViewed(undefined)}
        />
      )}
    </>
  );
}

function lengthOf({ length }: Item[]): "short" | "full" | "long" {
  if (length <= SHORT_SIZE) return "short";
  return length > GRID_SIZE ? "long" : "full";
}
