import "./toast.css";
import { Icon } from "./icon";

export interface Notice {
  text: string;
  action?: { label: string; run: () => void };
}

export function Toast({ notice, onDismiss }: { notice: Notice; onDismiss: () => void }) {
  return (
    <div class="toast" role="alert">
      <span>{notice.text}</span>
      {notice.action && (
        <button type="button" class="toast-action" onClick={notice.action.run}>
          {notice.action.label}
        </button>
      )}
      <button type="button" class="toast-close" aria-label="Dismiss" onClick={onDismiss}>
        <Icon name="close" />
      </button>
    </div>
  );
}
