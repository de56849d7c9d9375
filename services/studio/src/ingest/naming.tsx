import type { Catalog, Folder } from "@moodloop/client";
import { useState } from "preact/hooks";
import { Destination, MAX_NAME_LENGTH, typedCatalog } from "../catalogs/destination";
import { counted, idOf } from "../wording";

interface Props {
  folder: Folder;
  catalogs: Catalog[];
  /** The catalog of an attempt that ended with `problem`. */
  tried?: string;
  problem?: string;
  onSubmit: (catalog: string) => void;
  onCancel: () => void;
}

export function Naming({ folder, catalogs, tried, problem, onSubmit, onCancel }: Props) {
  const [typed, setTyped] = useState(
    tried ? idOf(tried) : [...folder.name].slice(0, MAX_NAME_LENGTH).join(""),
  );
  const catalog = typedCatalog(typed);
  const isEmpty = folder.entries.length === 0;
  const isValid = catalog !== "" && !isEmpty;

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (isValid) onSubmit(catalog);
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
      <Destination
        catalogs={catalogs}
        typed={typed}
        onType={setTyped}
        hint={isEmpty ? "There is nothing in this folder. Choose one with images." : undefined}
      />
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
