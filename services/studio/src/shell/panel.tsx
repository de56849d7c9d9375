import "./panel.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "../ui/icon";

/** Lies beside the grid and not over it, so that a change can be watched as it works. */
export function Panel({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}) {
  const element = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const [panel, opener] = [element.current, document.activeElement];
    panel?.focus();
    return () => {
      if (opener instanceof HTMLElement && panel?.contains(document.activeElement)) opener.focus();
    };
  }, []);
  return (
    <aside ref={element} class="panel" aria-label={title} tabIndex={-1}>
      <header>
        <h2>{title}</h2>
        <button type="button" class="button small quiet round" aria-label="Close the panel" onClick={onClose}>
          <Icon name="close" />
        </button>
      </header>
      <div class="panel-body">{children}</div>
    </aside>
  );
}
