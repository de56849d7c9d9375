import "./brush.css";
import type { Design } from "@moodloop/client";
import { useState } from "preact/hooks";
import { Choice } from "../../ui/choice";
import { Dialog } from "../../ui/dialog";
import { Failure } from "../../ui/failure";
import { Icon } from "../../ui/icon";
import { Loading } from "../../ui/loading";
import { explained } from "../../ui/notices";
import { Section } from "../../ui/section";
import { Slider } from "../../ui/slider";
import { useLoad } from "../../ui/use-load";
import { useWindowEvent } from "../../ui/use-window-event";
import { Layers } from "./layers";
import { Painting } from "./painting";
import { Surface } from "./surface";

interface Props {
  design: Design;
  onSaved: () => void;
  onClose: () => void;
}

const TIPS = [
  [false, "Paint"],
  [true, "Erase"],
] as const;
/** The brush's width doubles with each whole step. */
const [FINEST, WIDEST] = [2, 8];

export function BrushDialog(props: Props) {
  const { value: painting, error, reload } = useLoad(() => Painting.open(props.design), []);
  const isChanged = Boolean(painting?.changes.value.length);
  useWindowEvent("beforeunload", (event) => isChanged && event.preventDefault());
  return (
    <Dialog kind="viewer" label="Brush" onDismiss={isChanged ? undefined : props.onClose}>
      {painting ? (
        <Brush {...props} painting={painting} />
      ) : (
        <>
          {error ? <Failure error={error} retry={reload} /> : <Loading />}
          <div class="sheet-actions brush-waiting">
            <button type="button" class="button quiet" onClick={props.onClose}>
              Cancel
            </button>
          </div>
        </>
      )}
    </Dialog>
  );
}

function Brush({ design, painting, onSaved, onClose }: Props & { painting: Painting }) {
  const [layer, setLayer] = useState(painting.object);
  const [erases, setErases] = useState(false);
  const [size, setSize] = useState(5.5);
  const [{ isWorking, problem }, setWork] = useState<{ isWorking?: boolean; problem?: string }>({});
  const isChanged = painting.changes.value.length > 0;

  useWindowEvent("keydown", (event) => {
    if (event.target instanceof HTMLInputElement && event.target.type === "text") return;
    const key = event.key.toLowerCase();
    if (key === "z" || key === "u") painting.undo();
    else if (event.metaKey || event.ctrlKey) return;
    else if (key === "e") setErases(!erases);
    else if (key === "[") setSize(Math.max(FINEST, size - 0.5));
    else if (key === "]") setSize(Math.min(WIDEST, size + 0.5));
  });

  function run(work: Promise<void>): void {
    setWork({ isWorking: true });
    work.then(
      () => setWork({}),
      (error) => setWork({ problem: explained(error) }),
    );
  }

  return (
    <>
      <Surface design={design} painting={painting} layer={layer} size={2 ** size} erases={erases} />
      <div class="viewer-panel">
        <div class="viewer-facts brush-controls">
          <h2>Mark {design.title}</h2>
          <Layers painting={painting} open={layer} onOpen={setLayer} />
          <Section title="Brush" hint="E erases, [ and ] change the size, and Z undoes.">
            <Choice label="Brush" options={TIPS} value={erases} onChoose={setErases} />
            <Slider
              label="Brush size"
              ends={["Fine", "Wide"]}
              min={FINEST}
              max={WIDEST}
              step={0.25}
              value={size}
              onCommit={setSize}
            />
            <div class="pills">
              <button
                type="button"
                class="button small"
                disabled={!isChanged}
                onClick={() => painting.undo()}
              >
                <Icon name="undo" /> Undo
              </button>
              <button
                type="button"
                class="button small"
                disabled={isWorking}
                onClick={() => run(painting.reset(layer))}
              >
                {layer.kind === "object" ? "Find the outline again" : "Clear"}
              </button>
            </div>
          </Section>
        </div>
        {problem && (
          <p class="aside warning" role="alert">
            {problem}
          </p>
        )}
        <div class="sheet-actions">
          <button type="button" class="button quiet" onClick={onClose}>
            {isChanged ? "Discard" : "Close"}
          </button>
          <button
            type="button"
            class="button primary"
            disabled={!isChanged || isWorking}
            onClick={() => run(painting.save().then(onSaved).then(onClose))}
          >
            Save with the design
          </button>
        </div>
      </div>
    </>
  );
}
