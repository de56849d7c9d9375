import "./grid.css";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useKeys } from "../ui/use-keys";
import { pressKey, useActions } from "./actions";
import type { Item } from "./item";
import { DesignMenu } from "./menu";
import { Tile } from "./tile";
import { Viewer } from "./viewer";

export const GRID_SIZE = 18;
const SHORT_SIZE = 8;
const MIDDLING_SIZE = 12;

interface Props {
  label: string;
  items: Item[];
  busy?: boolean;
  /** By default it depends on how many designs there are. */
  shape?: { columns: number; rows: number };
}

export function Grid({ label, items, busy, shape }: Props) {
  const actions = useActions();
  const [menu, setMenu] = useState<number>();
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

  const target = () => (isPointing.current && placeOf(":hover") >= 0 ? placeOf(":hover") : tabStop);

  function act({ key, repeat }: KeyboardEvent): void {
    const [item, face] = [items[target()], faces()[target()]];
    if (!item || !face || repeat) return;
    // A key must not mark a design that the person has not pointed at.
    if (!face.parentElement?.matches(":hover, :focus-within")) face.focus();
    else if (key.toLowerCase() === "m") setMenu(target());
    else if (actions) pressKey(key, actions, item.design);
  }

  const [inMenu, anchor] = menu === undefined ? [] : [items[menu], faces()[menu]];

  useKeys({
    d: act,
    s: act,
    c: act,
    r: act,
    m: act,
    arrowleft: () => move(-1, 0),
    arrowright: () => move(1, 0),
    arrowup: () => move(0, -1),
    arrowdown: () => move(0, 1),
    v: () => setViewed(target()),
  });

  // Tiles are keyed by place, so that the focus stays where it is when the designs change.
  return (
    <>
      <ul
        ref={list}
        class={`grid ${lengthOf(items)}`}
        style={shape && { "--columns": shape.columns, "--rows": shape.rows }}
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
            hasMenu={place === menu}
            onMenu={() => setMenu(place)}
            isTabStop={place === tabStop}
            lazy={place >= GRID_SIZE}
            onFocus={() => setFocused(place)}
            onView={() => setViewed(place)}
          />
        ))}
      </ul>
      {inMenu && anchor && (
        <DesignMenu
          design={inMenu.design}
          anchor={anchor}
          onView={() => setViewed(menu)}
          onClose={() => setMenu(undefined)}
        />
      )}
      {viewed !== undefined && (
        <Viewer items={items} place={viewed} onMove={setViewed} onClose={() => setViewed(undefined)} />
      )}
    </>
  );
}

function lengthOf({ length }: Item[]): "short" | "middling" | "full" | "long" {
  if (length <= SHORT_SIZE) return "short";
  if (length <= MIDDLING_SIZE) return "middling";
  return length > GRID_SIZE ? "long" : "full";
}
