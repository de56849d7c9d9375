import "../ui/toast.css";
import type { DesignActions } from "../designs/actions";
import { Picture } from "../designs/picture";

/** Asks for the second design of "this rather than that". */
export function Comparing({ preferred }: Pick<DesignActions, "preferred">) {
  if (!preferred.value) return null;
  return (
    <div class="toast comparing" role="status">
      <Picture design={preferred.value} size="small" />
      <span>Now pick the one that you like less.</span>
      <button
        type="button"
        class="toast-action"
        onClick={() => {
          preferred.value = undefined;
        }}
      >
        Cancel
      </button>
    </div>
  );
}
