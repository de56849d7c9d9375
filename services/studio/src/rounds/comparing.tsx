import "../ui/toast.css";
import type { DesignActions } from "../designs/actions";
import { Picture } from "../designs/picture";
import { useWindowEvent } from "../ui/use-window-event";

/** Asks for the second design of "this rather than that". */
export function Comparing({ preferred }: Pick<DesignActions, "preferred">) {
  function cancel(): void {
    preferred.value = undefined;
  }

  // It comes before whatever else Escape does in the open tool.
  useWindowEvent(
    "keydown",
    (event) => {
      if (event.key !== "Escape" || !preferred.value || document.querySelector("dialog[open]")) return;
      event.stopImmediatePropagation();
      cancel();
    },
    true,
  );
  if (!preferred.value) return null;
  return (
    <div class="toast comparing" role="status">
      <Picture design={preferred.value} size="small" />
      <span>Now pick the one that you like less.</span>
      <button type="button" class="toast-action" onClick={cancel}>
        Cancel
      </button>
    </div>
  );
}
