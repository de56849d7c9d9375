import type { Design } from "@moodloop/client";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { NamedPicture } from "../designs/named-picture";
import { Picture } from "../designs/picture";
import { FileButton } from "../ui/file-button";
import { Icon } from "../ui/icon";
import { IMAGE_FILES } from "../ui/image-drop";
import { Section } from "../ui/section";
import type { Editing } from "./editing";

export function Inspirations({ editing, canUpload }: { editing: Editing; canUpload: boolean }) {
  if (!canUpload && !editing.brief.value?.inspirations.length) return null;
  return (
    <Section title="Inspiration" hint="Images whose colors and mood to follow.">
      <div class="slots">
        <Chosen editing={editing} field="inspirations" noun="inspiration" />
        {editing.uploading.value > 0 && (
          <span class="slot empty">
            <span class="spinner" role="status" aria-label="Reading the images" />
          </span>
        )}
        {canUpload && (
          <FileButton
            label="Add images"
            kind="slot empty"
            accept={IMAGE_FILES}
            onFiles={(files) => {
              for (const file of files) editing.addImage(file);
            }}
          >
            <Icon name="plus" />
          </FileButton>
        )}
      </div>
    </Section>
  );
}

export function Examples({ editing, offered }: { editing: Editing; offered: Design[] }) {
  const [isPicking, setPicking] = useState(false);
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => list.current?.parentElement?.scrollIntoView({ block: "nearest" }), [isPicking]);
  const chosen = editing.brief.value?.examples ?? [];
  const add = (name: string) =>
    editing.save((brief) => ({ examples: [...new Set([...(brief?.examples ?? []), name])] }));
  return (
    <Section
      title="Examples"
      hint={isPicking ? "From your likes and this round." : "Designs close to what you want."}
    >
      <div class="slots">
        <Chosen editing={editing} field="examples" noun="example" />
        <button
          type="button"
          class="slot empty"
          aria-label="Add examples"
          title="Add examples"
          aria-expanded={isPicking}
          onClick={() => setPicking(!isPicking)}
        >
          <Icon name={isPicking ? "close" : "plus"} />
        </button>
      </div>
      {isPicking && (
        <div ref={list} class="slots offered">
          {offered.map(
            (design) =>
              !chosen.includes(design.name) && (
                <button
                  key={design.name}
                  type="button"
                  class="slot"
                  aria-label={`Add ${design.title}`}
                  title={design.title}
                  onClick={() => add(design.name)}
                >
                  <Picture design={design} size="small" lazy />
                </button>
              ),
          )}
        </div>
      )}
    </Section>
  );
}

function Chosen({
  editing,
  field,
  noun,
}: {
  editing: Editing;
  field: "inspirations" | "examples";
  noun: string;
}) {
  const remove = (name: string) =>
    editing.save((brief) => ({ [field]: brief?.[field].filter((other) => other !== name) }));
  return (
    <>
      {editing.brief.value?.[field].map((name, place) => (
        <button
          key={name}
          type="button"
          class="slot chosen"
          aria-label={`Remove ${noun} ${place + 1}`}
          onClick={() => remove(name)}
        >
          <NamedPicture name={name} />
          <Icon name="close" />
        </button>
      ))}
    </>
  );
}
