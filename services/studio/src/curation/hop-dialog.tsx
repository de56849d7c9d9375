import "./curation.css";
import { listAll } from "@moodloop/client";
import { useState } from "preact/hooks";
import { api } from "../api";
import { NamedPicture } from "../designs/named-picture";
import { catalogOf } from "../designs/names";
import { Dialog } from "../ui/dialog";
import { Icon } from "../ui/icon";
import { explained } from "../ui/notices";
import { useLoad } from "../ui/use-load";
import { connect, type Said } from "./curating";

/** Pins or bans the hop between two designs. */
export function HopDialog({
  first,
  second,
  onClose,
}: {
  first: string;
  second: string;
  onClose: () => void;
}) {
  const { value, error } = useLoad(
    () =>
      listAll(
        (page) => api.connections.listConnections({ catalog: catalogOf(first), design: first, ...page }),
        (page) => page.connections,
      ),
    [],
  );
  const before = value?.find((known) => [known.first, known.second].includes(second));
  const [typed, setTyped] = useState<string>();
  const caption = typed ?? before?.caption ?? "";

  function say(said?: Said): void {
    onClose();
    void connect({ first, second }, said, before);
  }

  return (
    <Dialog kind="sheet" label="Curate this hop" onDismiss={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          say({ caption, banned: false });
        }}
      >
        <h2>Curate this hop</h2>
        <div class="pair large">
          <NamedPicture name={first} /> <Icon name="swap" /> <NamedPicture name={second} />
        </div>
        <label class="field">
          What connects them
          <input
            autofocus
            maxLength={1000}
            autocomplete="off"
            value={caption}
            onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          />
        </label>
        <p class="hint">
          {error
            ? explained(error)
            : "Paths prefer a pinned hop and show its caption. No path takes a banned one."}
        </p>
        <div class="sheet-actions">
          <button type="button" class="button quiet" onClick={onClose}>
            Cancel
          </button>
          {before && (
            <button type="button" class="button" onClick={() => say()}>
              {before.banned ? "Lift the ban" : "Unpin"}
            </button>
          )}
          <button
            type="button"
            class="button"
            disabled={!value}
            onClick={() => say({ caption, banned: true })}
          >
            Ban
          </button>
          <button type="submit" class="button primary" disabled={!value}>
            Pin
          </button>
        </div>
      </form>
    </Dialog>
  );
}
