import "./controls.css";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "./icon";

interface Props {
  colors: string[];
  /** What the server made of them, in order. CSS knows other names, and other shades for the same ones. */
  palette?: string[];
  /** Gets hex codes and names as they were typed. */
  onAdd: (colors: string[]) => void;
  onRemove: (color: string) => void;
  /** Further ways to add colors. */
  children?: ComponentChildren;
}

export function ColorField({ colors, palette = colors, onAdd, onRemove, children }: Props) {
  const [typed, setTyped] = useState("");

  function add(): void {
    const added = typed.split(/[,;]|\s(?=#)/).flatMap((color) => color.trim() || []);
    setTyped("");
    if (added.length) onAdd(added);
  }

  return (
    <>
      <form
        class="color-entry"
        onSubmit={(event) => {
          event.preventDefault();
          add();
        }}
      >
        <input
          class="entry"
          aria-label="Add a color"
          placeholder="deep blue, #c4202c"
          enterkeyhint="done"
          autocomplete="off"
          spellcheck={false}
          value={typed}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          onBlur={add}
        />
        <ColorPicker label="Pick a color" onPick={(color) => onAdd([color])} />
        {children}
      </form>
      {colors.length > 0 && (
        <div class="pills">
          {colors.map((color, place) => (
            <button
              key={place}
              type="button"
              class="pill"
              aria-label={`Remove ${color}`}
              onClick={() => onRemove(color)}
            >
              <i class="dot" style={{ background: color.startsWith("#") ? color : palette[place] }} /> {color}{" "}
              <Icon name="close" />
            </button>
          ))}
        </div>
      )}
    </>
  );
}

export function ColorPicker({ label, onPick }: { label: string; onPick: (color: string) => void }) {
  return (
    <label class="color-picker" title={label}>
      <input type="color" aria-label={label} onChange={({ currentTarget }) => onPick(currentTarget.value)} />
    </label>
  );
}
