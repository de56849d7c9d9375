import "./action-list.css";
import type { Design } from "@moodloop/client";
import { Icon } from "../ui/icon";
import { ANSWERS, LEADS, useActions } from "./actions";

interface Props {
  design: Design;
  onLeave: () => void;
  /** A menu closes after any choice, and the large view only after those that go on elsewhere. */
  isMenu?: boolean;
}

export function ActionList({ design, onLeave, isMenu }: Props) {
  const actions = useActions();
  if (!actions) return null;
  return (
    <div class="actions">
      {[...ANSWERS, ...LEADS].map((action, place) => (
        <button
          key={action.label}
          type="button"
          class={action === LEADS[0] ? "action starts-group" : "action"}
          autofocus={place === 0}
          aria-label={action.label}
          aria-pressed={action.isOn(actions, design)}
          aria-keyshortcuts={action.key}
          onClick={() => {
            action.run(actions, design);
            if (isMenu || action.leaves) onLeave();
          }}
        >
          <Icon name={action.icon} /> {action.label}
          {isMenu && action.key && <kbd>{action.key}</kbd>}
        </button>
      ))}
    </div>
  );
}
