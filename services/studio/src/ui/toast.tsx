import "./toast.css";
import { useEffect } from "preact/hooks";
import { Icon } from "./icon";
import { notice } from "./notices";

const FLEETING_MS = 10_000;

function dismiss(): void {
  notice.value = undefined;
}

export function Toast() {
  useEffect(() => {
    if (!notice.value?.isFleeting) return;
    const timer = setTimeout(dismiss, FLEETING_MS);
    return () => clearTimeout(timer);
  }, [notice.value]);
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
      <button type="button" class="toast-close" aria-label="Dismiss" onClick={dismiss}>
        <Icon name="close" />
      </button>
    </div>
  );
}
