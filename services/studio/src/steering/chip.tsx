import "./chips.css";
import type { ComponentChildren } from "preact";
import { Icon } from "../ui/icon";

export function Chip({
  text,
  face,
  onRemove,
}: {
  text: string;
  face?: ComponentChildren;
  onRemove: () => void;
}) {
  return (
    <span class="chip">
      {face}
      <span class="chip-text" title={text}>
        {text}
      </span>
      <button type="button" aria-label={`Remove ${text}`} onClick={onRemove}>
        <Icon name="close" />
      </button>
    </span>
  );
}
