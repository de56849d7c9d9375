import type { Design } from "@moodloop/client";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Dialog } from "../ui/dialog";
import { useWindowEvent } from "../ui/use-window-event";
import { ActionList } from "./action-list";
import { pressKey, useActions } from "./actions";

interface Props {
  design: Design;
  /** The menu opens beside it, so that the design stays in view. */
  anchor: Element;
  onView: () => void;
  onClose: () => void;
}

const MARGIN = 8;

export function DesignMenu({ design, anchor, onView, onClose }: Props) {
  const actions = useActions();
  const body = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const box = body.current?.parentElement;
    if (!box) return;
    const { left, right, top } = anchor.getBoundingClientRect();
    const fitsRight = right + box.offsetWidth + 2 * MARGIN <= innerWidth;
    box.style.left = `${Math.max(MARGIN, fitsRight ? right + MARGIN : left - MARGIN - box.offsetWidth)}px`;
    box.style.top = `${Math.max(MARGIN, Math.min(top, innerHeight - box.offsetHeight - MARGIN))}px`;
  }, [anchor]);
  // A click outside lands on the backdrop, which belongs to the dialog.
  useWindowEvent("click", ({ target }) => target === body.current?.parentElement && onClose());

  function view(): void {
    onClose();
    onView();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.metaKey || event.ctrlKey || event.altKey) return;
    const buttons = [...(body.current?.querySelectorAll("button") ?? [])];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const place = buttons.indexOf(event.target as HTMLButtonElement);
    if (step) buttons.at((place + step) % buttons.length)?.focus();
    else if (event.key.toLowerCase() === "v") view();
    else if (actions && pressKey(event.key, actions, design)) onClose();
  }

  return (
    <Dialog kind="menu" label={`Actions for ${design.title}`} onDismiss={onClose} onKeyDown={onKeyDown}>
      <div ref={body}>
        <ActionList design={design} onLeave={onClose} onView={view} />
      </div>
    </Dialog>
  );
}
