import "./action-list.css";
import type { Design } from "@moodloop/client";
import { useRole } from "../access/role";
import { Icon } from "../ui/icon";
import { ANSWERS, LEADS, useActions } from "./actions";
import { ERRANDS } from "./errands";

interface Props {
  design: Design;
  onLeave: () => void;
  /** Given by a menu, which closes after any choice. The large view stays for those that end in it. */
  onView?: () => void;
}

export function ActionList({ design, onLeave, onView }: Props) {
  const [actions, role] = [useActions(), useRole()];
  return (
    <div class="action-groups">
      {actions && (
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
                if (onView || action.leaves) onLeave();
              }}
            >
              <Icon name={action.icon} /> {action.label}
              {onView && action.key && <kbd>{action.key}</kbd>}
            </button>
          ))}
        </div>
      )}
      <div class="actions errands">
        {onView && (
          <button type="button" class="action" aria-label="See it large" onClick={onView}>
            <Icon name="enlarge" /> See it large <kbd>V</kbd>
          </button>
        )}
        {ERRANDS.filter((errand) => role >= errand.role && errand.suits?.(design) !== false).map(
          ({ label, icon, run }) => (
            <button
              key={label}
              type="button"
              class="action"
              onClick={() => {
                onLeave();
                run(design);
              }}
            >
              <Icon name={icon} /> {label}
            </button>
          ),
        )}
      </div>
    </div>
  );
}
