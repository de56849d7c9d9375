import "./toast.css";
import { Icon } from "./icon";
import { notice } from "./notices";

export function Toast() {
  if (!notice.value) return null;
  const { text, action } = notice.value;
  return (
    <div class="toast" role="alert">
      <span>{text}</span>
      {action && (
        <button type="button" class="toast-action" onClick={action.run}>
          {action.label}
        </button>
      )}
      <button
        type="button"
        class="toast-close"
        aria-label="Dismiss"
        onClick={() => {
          notice.value = undefined;
        }}
      >
        <Icon name="close" />
      </button>
    </div>
  );
}
