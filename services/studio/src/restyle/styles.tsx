import { type Catalog, create, type Look, Look_StyleSchema } from "@moodloop/client";
import { useState } from "preact/hooks";
import { uploadInspiration } from "../briefs/inspirations";
import { INSPIRATIONS, type Library } from "../catalogs/library";
import { Chooser } from "../designs/chooser";
import { NamedPicture } from "../designs/named-picture";
import { FileButton } from "../ui/file-button";
import { Icon } from "../ui/icon";
import { IMAGE_FILES, ImageDrop } from "../ui/image-drop";
import { attempt, notice } from "../ui/notices";
import { Section } from "../ui/section";
import { Slider } from "../ui/slider";
import type { EditLook } from "./look-panel";

interface Props {
  look: Look;
  edit: EditLook;
  catalog: Catalog;
  library: Library;
  isLocked: boolean;
}

const MOST = 8;
const TOO_MANY = `A blend has ${MOST} inspirations at most. Take one away first.`;

/** A look's inspirations, each with its part in the blend. */
export function Styles({ look: { styles }, edit, catalog, library, isLocked }: Props) {
  const [isChoosing, setChoosing] = useState(false);
  const [uploading, setUploading] = useState(0);

  const add = (design: string) =>
    edit((look) => {
      if (look.styles.some(({ image }) => image?.design === design)) return;
      if (look.styles.length < MOST) look.styles.push(create(Look_StyleSchema, { image: { design } }));
      else notice.value = { text: TOO_MANY };
    });

  const take = (files: File[]) =>
    attempt(async () => {
      if (styles.length + files.length > MOST) throw new Error(TOO_MANY);
      setUploading((count) => count + 1);
      const outcomes = await Promise.allSettled(files.map(uploadInspiration));
      setUploading((count) => count - 1);
      void library.refresh();
      for (const outcome of outcomes) if (outcome.status === "fulfilled") add(outcome.value.name);
      for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
    });

  return (
    <Section
      title="Inspiration"
      hint={
        styles.length ? undefined : "Drop or paste a painting, a fabric or a photo. Several make a blend."
      }
    >
      {styles.map(({ image, weight = 1 }, place) => (
        <div key={image?.design || image?.sha256} class="style">
          <button
            type="button"
            class="slot chosen"
            aria-label={`Remove inspiration ${place + 1}`}
            onClick={() => edit((look) => look.styles.splice(place, 1))}
          >
            {image?.design ? <NamedPicture name={image.design} /> : <span class="picture" />}
            <Icon name="close" />
          </button>
          {styles.length > 1 && (
            <Slider
              label={`Share of inspiration ${place + 1}`}
              ends={["Less", "More"]}
              min={0.125}
              max={1.875}
              step={0.125}
              value={weight}
              onCommit={(weight) => edit((look) => Object.assign(look.styles[place] ?? {}, { weight }))}
            />
          )}
        </div>
      ))}
      <div class="pills">
        <FileButton label="Add images" kind="button small" accept={IMAGE_FILES} onFiles={take}>
          {uploading ? <span class="spinner" /> : <Icon name="plus" />} Add images
        </FileButton>
        <button type="button" class="button small" onClick={() => setChoosing(true)}>
          From a catalog
        </button>
      </div>
      {!isLocked && <ImageDrop label="Drop it to use its style" onFiles={take} />}
      {isChoosing && (
        <Chooser
          title="Choose an inspiration"
          catalog={library.named(INSPIRATIONS) ?? catalog}
          library={library}
          onChoose={({ name }) => add(name)}
          onClose={() => setChoosing(false)}
        />
      )}
    </Section>
  );
}
