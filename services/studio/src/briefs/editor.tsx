import "./editor.css";
import type { Brief, Catalog } from "@moodloop/client";
import { useMemo, useState } from "preact/hooks";
import type { Play } from "../rounds/play";
import { ColorField } from "../ui/color-field";
import { Dialog } from "../ui/dialog";
import { FileButton } from "../ui/file-button";
import { Section } from "../ui/section";
import { Editing } from "./editing";
import { Examples, Inspirations } from "./images";
import { Limits } from "./limits";
import { Words } from "./words";

interface Props {
  /** Missing for a new one. */
  opened?: Brief;
  play: Play;
  catalogs: Catalog[];
  canUpload: boolean;
  onClose: (brief: Brief | undefined, start: boolean) => void;
}

export function BriefEditor({ opened, play, catalogs, canUpload, onClose }: Props) {
  const editing = useMemo(() => new Editing(opened), []);
  const [title, setTitle] = useState(opened?.title ?? "");
  const [text, setText] = useState(opened?.text ?? "");
  const [isStuck, setStuck] = useState(false);
  const brief = editing.brief.value;
  const inRound = play.round.value?.items.map(({ design }) => design) ?? [];
  const offered = new Map(
    [...play.marking.allLikes.value.toReversed(), ...inRound].map((design) => [design.name, design]),
  );

  async function close(start: boolean): Promise<void> {
    if (await editing.finish()) onClose(editing.brief.value, start);
    else setStuck(true);
  }

  function take(files: Iterable<File>): void {
    for (const file of files) {
      if (/\.ase$/i.test(file.name)) editing.addSwatches(file);
      else if (canUpload) editing.addImage(file);
    }
  }

  // The page behind would take a dropped file for a folder to add.
  const keep = (event: DragEvent) => event.stopPropagation();
  function onDrop(event: DragEvent): void {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    keep(event);
    take(event.dataTransfer.files);
  }

  return (
    <Dialog kind="editor" label="Brief" holdsOpen onDismiss={() => close(false)}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: dropping is a shortcut for the buttons inside. */}
      <div class="editor-frame" onDragEnter={keep} onDragLeave={keep} onDrop={onDrop}>
        <input
          class="editor-title"
          aria-label="Title"
          placeholder="Name this brief"
          maxLength={500}
          value={title}
          onInput={({ currentTarget: { value } }) => {
            setTitle(value);
            editing.type({ title: value });
          }}
        />
        <div class="editor-body">
          <div class="editor-column">
            <Section title="In words">
              <textarea
                class="entry"
                aria-label="Description"
                placeholder="A deep blue men’s cologne, tall and slim. No pink."
                maxLength={20_000}
                autofocus
                value={text}
                onInput={({ currentTarget: { value } }) => {
                  setText(value);
                  editing.type({ text: value });
                }}
              />
              <Words words={brief?.words ?? []} hasText={Boolean(brief?.text)} />
            </Section>
            <Section title="Colors">
              <ColorField
                colors={brief?.colors ?? []}
                palette={brief?.palette}
                onAdd={(added) => editing.save((old) => ({ colors: [...(old?.colors ?? []), ...added] }))}
                onRemove={(color) =>
                  editing.save((old) => ({ colors: old?.colors.filter((other) => other !== color) }))
                }
              >
                <FileButton
                  label="Import an .ase swatch file"
                  kind="button small"
                  accept=".ase"
                  onFiles={take}
                >
                  Import .ase
                </FileButton>
              </ColorField>
            </Section>
            <div class="editor-images">
              <Inspirations editing={editing} canUpload={canUpload} />
              <Examples editing={editing} offered={[...offered.values()]} />
            </div>
          </div>
          <div class="editor-column">
            <Limits editing={editing} catalog={play.catalog} catalogs={catalogs} />
          </div>
        </div>
        <footer class="editor-foot">
          {editing.problem.value ? (
            <p class="aside warning" role="alert">
              {editing.problem.value}
            </p>
          ) : (
            <p class="aside">Changes are saved as you make them.</p>
          )}
          {isStuck && editing.problem.value && (
            <button type="button" class="button quiet" onClick={() => onClose(brief, false)}>
              Close anyway
            </button>
          )}
          <button type="button" class="button quiet" onClick={() => close(false)}>
            Done
          </button>
          <button
            type="button"
            class="button primary"
            disabled={!brief && !text}
            onClick={({ detail: clicks }) => clicks > 1 || close(true)}
          >
            Start from this brief
          </button>
        </footer>
      </div>
    </Dialog>
  );
}
