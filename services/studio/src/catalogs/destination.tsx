import type { Catalog } from "@moodloop/client";
import { useFocus } from "../ui/use-focus";
import { counted, idOf, titleOf } from "../wording";

interface Props {
  catalogs: Catalog[];
  typed: string;
  onType: (typed: string) => void;
  /** Takes the place of what it says about the name. */
  hint?: string;
}

export const MAX_NAME_LENGTH = 63;

/** Returns the name of the catalog that was typed, or "" if none can have it. */
export function typedCatalog(typed: string): string {
  // macOS spells a folder's accents as separate characters, and a keyboard does not.
  const id = typed.trim().normalize();
  return id && !id.includes("/") ? `catalogs/${id}` : "";
}

/** Asks which catalog something goes into: a new one, or one that there is. */
export function Destination({ catalogs, typed, onType, hint }: Props) {
  const field = useFocus<HTMLInputElement>();
  const existing = catalogs.find(({ name }) => name === typedCatalog(typed));

  function outcome(): string {
    if (typed.includes("/")) return "A name cannot have a “/” in it.";
    if (existing)
      return `Adds to ${titleOf(existing)}, which has ${counted(existing.designCount, "design")}.`;
    return typed.trim() ? "Makes a new catalog." : "Give the catalog a name.";
  }

  return (
    <>
      <label class="field">
        Catalog name
        <input
          ref={field}
          value={typed}
          maxLength={MAX_NAME_LENGTH}
          autocomplete="off"
          spellcheck={false}
          aria-describedby="name-hint"
          onInput={({ currentTarget }) => onType(currentTarget.value)}
        />
      </label>
      <p id="name-hint" class="hint">
        {hint ?? outcome()}
      </p>
      {catalogs.length > 0 && (
        <fieldset class="choices">
          <legend>Or add to one that you have</legend>
          {catalogs.map((catalog) => (
            <button
              key={catalog.name}
              type="button"
              aria-pressed={catalog === existing}
              onClick={() => onType(idOf(catalog.name))}
            >
              {titleOf(catalog)}
            </button>
          ))}
        </fieldset>
      )}
    </>
  );
}
