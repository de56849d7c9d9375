import "../ui/cards.css";
import { type Brief, messageOf } from "@moodloop/client";
import { useEffect, useState } from "preact/hooks";
import type { Library } from "../catalogs/library";
import { NamedPicture } from "../designs/named-picture";
import type { Play } from "../rounds/play";
import { DeleteButton } from "../ui/delete-button";
import { Icon } from "../ui/icon";
import { Swatches } from "../ui/swatches";
import { type Briefs, titleOfBrief } from "./briefs";
import { BriefEditor } from "./editor";

interface Props {
  play: Play;
  briefs: Briefs;
  library: Library;
  canUpload: boolean;
  onStarted: () => void;
}

const PICTURES = 6;

export function BriefsPanel({ play, briefs, library, canUpload, onStarted }: Props) {
  const [editor, setEditor] = useState<{ opened?: Brief }>();
  useEffect(() => void briefs.refresh(), [briefs]);
  const inUse = play.steering.value?.brief;

  function start(name: string): void {
    void play.startFrom(name);
    onStarted();
  }

  function onEdited(brief: Brief | undefined, starts: boolean): void {
    setEditor(undefined);
    void briefs.refresh();
    void library.refresh();
    if (brief && starts) start(brief.name);
    else if (brief && brief.name === inUse) void play.steer();
  }

  async function remove(name: string): Promise<void> {
    if (name === inUse) await play.steer({ brief: "" });
    await briefs.delete(name);
  }

  return (
    <>
      {briefs.all.value?.length === 0 && (
        <p class="panel-intro">
          Know what you are after? Say it in words, colors and images, and the first round starts there.
        </p>
      )}
      <button type="button" class="button" onClick={() => setEditor({})}>
        <Icon name="plus" /> New brief
      </button>
      {Boolean(briefs.error.value) && <p class="problem">{messageOf(briefs.error.value)}</p>}
      <ul class="cards">
        {briefs.all.value?.map((brief) => (
          <li key={brief.name} class="card" aria-current={brief.name === inUse}>
            <Summary brief={brief} />
            <div class="card-foot">
              <button
                type="button"
                class="button small quiet"
                title="Start a new session from this brief"
                onClick={() => start(brief.name)}
              >
                Start from it
              </button>
              {brief.name === inUse ? (
                <span class="aside">In use</span>
              ) : (
                <button
                  type="button"
                  class="button small quiet"
                  title="Use it in this session, and keep your likes"
                  onClick={() => play.steer({ brief: brief.name })}
                >
                  Use here
                </button>
              )}
              <button type="button" class="button small quiet" onClick={() => setEditor({ opened: brief })}>
                Edit
              </button>
              <DeleteButton label="Delete this brief" onDelete={() => remove(brief.name)} />
            </div>
          </li>
        ))}
      </ul>
      {editor && (
        <BriefEditor
          opened={editor.opened}
          play={play}
          catalogs={library.catalogs.value ?? []}
          canUpload={canUpload}
          onClose={onEdited}
        />
      )}
    </>
  );
}

function Summary({ brief }: { brief: Brief }) {
  const pictures = [...new Set([...brief.inspirations, ...brief.examples])].slice(0, PICTURES);
  return (
    <div class="card-head">
      <div class="card-title">
        <b>{titleOfBrief(brief)}</b>
        <Swatches colors={brief.palette} />
      </div>
      {brief.title && brief.text && <p class="card-text aside">{brief.text}</p>}
      {pictures.length > 0 && (
        <div class="card-pictures">
          {pictures.map((name) => (
            <NamedPicture key={name} name={name} />
          ))}
        </div>
      )}
    </div>
  );
}
