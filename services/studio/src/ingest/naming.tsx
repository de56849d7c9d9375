import type { Catalog, Folder } from "@moodloop/client";
import { useState } from "preact/hooks";
import { useFocus } from "../ui/use-focus";
import { counted, titleOf } from "../wording";

interface Props {
  folder: Folder;
  catalogs: Catalog[];
  /** The catalog of an attempt that ended with `problem`. */
  tried?: string;
  problem?: string;
  onSubmit: (catalog: string) => void;
  onCancel: () => void;
}

const MAX_NAME_LENGTH = 63;

export function Naming({ folder, catalogs, tried, problem, onSubmit, onCancel }: Props) {
  const [typed, setTyped] = useState(
    tried ? idOf(tried) : [...folder.name].slice(0, MAX_NAME_LENGTH).join(""),
  );
  const field = useFocus<HTMLInputElement>();
  // macOS spells a folder's accents as separate characters, and a keyboard does not.
  const name = typed.trim().normalize();
  const existing = catalogs.find((catalog) => catalog.name === `catalogs/${name}`);
  const isEmpty = folder.entries.length === 0;
  const isValid = name !== "" && !name.includes("/") && !isEmpty;

  function hint(): string {
    if (isEmpty) return "There is nothing in this folder. Choose one with images.";
    if (name.includes("/")) return "A name cannot have a “/” in it.";
    if (existing)
      return `Adds to ${titleOf(existing)}, which has ${counted(existing.designCount, "design")}.`;
    return name ? "Makes a new catalog." : "Give the catalog a name.";
  }

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (isValid) onSubmit(`catalogs/${name}`);
      }}
    >
      <h2>
        Add {counted(folder.entries.length, "file")}
        {folder.name && ` from ${folder.name}`}
      </h2>
      {problem && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      <label class="field">
        Catalog name
        <input
          ref={field}
          value={typed}
          maxLength={MAX_NAME_LENGTH}
          autocomplete="off"
          spellcheck={false}
          aria-describedby="name-hint"
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
      </label>
      <p id="name-hint" class="hint">
        {hint()}
      </p>
      {catalogs.length > 0 && (
        <fieldset class="choices">
          <legend>Or add to one that you have</legend>
          {catalogs.map((catalog) => (
            <button
              key={catalog.name}
              type="button"
              aria-pressed={catalog === existing}
              onClick={() => setTyped(idOf(catalog.name))}
            >
              {titleOf(catalog)}
            </button>
          ))}
        </fieldset>
      )}
      <div class="sheet-actions">
        <button type="button" class="button quiet" onClick={onCancel}>
          {problem ? "Close" : "Cancel"}
        </button>
        <button type="submit" class="button primary" disabled={!isValid}>
          Add images
        </button>
      </div>
    </form>
  );
}

function idOf(catalog: string): string {
  return catalog.replace("catalogs/", "");
}
