import { useState } from "preact/hooks";
import { Icon } from "./icon";

/** Asks once more, in place, before something that cannot be undone. */
export function DeleteButton({ label, onDelete }: { label: string; onDelete: () => void }) {
  const [isAsking, setAsking] = useState(false);
  return (
    <button
      type="button"
      class={isAsking ? "button small danger" : "button small quiet round"}
      aria-label={isAsking ? undefined : label}
      title={label}
      onBlur={() => setAsking(false)}
      onClick={({ currentTarget, detail: clicks }) => {
        currentTarget.focus();
        if (clicks > 1) return;
        setAsking(!isAsking);
        if (isAsking) onDelete();
      }}
    >
      {isAsking ? "Delete for good" : <Icon name="trash" />}
    </button>
  );
}
