import "./dialog.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  label: string;
  kind: "sheet" | "viewer" | "editor" | "menu" | "chooser";
  /** Called for Escape. Without it the dialog stays. */
  onDismiss?: () => void;
  /** Whether it stays open after Escape until its owner takes it away. */
  holdsOpen?: boolean;
  onKeyDown?: (event: KeyboardEvent) => void;
  children: ComponentChildren;
}

export function Dialog({ label, kind, onDismiss, holdsOpen, onKeyDown, children }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    // Closing before it leaves the page gives the focus back to where it was.
    return () => dialog?.close();
  }, []);

  // A browser closes a dialog on a second Escape even if the first was refused.
  const onClose = () => {
    if (!element.current?.isConnected) return;
    if (!onDismiss || holdsOpen) element.current.showModal();
    onDismiss?.();
  };

  return (
    <dialog
      ref={element}
      class={kind}
      aria-label={label}
      onCancel={(event) => onDismiss ?? event.preventDefault()}
      onClose={onClose}
      onKeyDown={onKeyDown}
    >
      {children}
    </dialog>
  );
}
