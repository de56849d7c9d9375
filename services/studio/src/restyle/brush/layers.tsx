import { useState } from "preact/hooks";
import { Section } from "../../ui/section";
import { colorOf, MOST_PARTS } from "./overlay";
import type { Layer, Painting } from "./painting";

const HINTS: Record<Layer["kind"], string> = {
  object: "Only what is bright gets restyled. Paint what was missed, and erase what is not the object.",
  protected: "Paint over a logo, and no tool changes it. The paler tint is lettering, which is kept anyway.",
  part: "Paint it roughly: strokes stop at the outline. Once saved, it can take a style of its own.",
};

export function Layers({
  painting,
  open,
  onOpen,
}: {
  painting: Painting;
  open: Layer;
  onOpen: (layer: Layer) => void;
}) {
  const [typed, setTyped] = useState("");
  const name = typed.trim();
  return (
    <Section title="What to mark" hint={HINTS[open.kind]}>
      <div class="pills">
        {[painting.object, painting.protected, ...painting.parts.value].map((layer) => (
          <button
            key={layer.kind + layer.name}
            type="button"
            class="pill"
            aria-pressed={layer === open}
            onClick={() => onOpen(layer)}
          >
            {layer.kind !== "object" && <i class="dot" style={{ background: colorOf(painting, layer) }} />}
            {layer.name}
          </button>
        ))}
      </div>
      {painting.parts.value.length < MOST_PARTS && (
        <form
          class="color-entry"
          onSubmit={(event) => {
            event.preventDefault();
            onOpen(painting.addPart(name));
            setTyped("");
          }}
        >
          <input
            class="entry"
            aria-label="A new part"
            placeholder="A part, such as cap"
            maxLength={63}
            autocomplete="off"
            value={typed}
            onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          />
          <button type="submit" class="button small" disabled={!name || name.includes("/")}>
            Add part
          </button>
        </form>
      )}
    </Section>
  );
}
