import { type Catalog, type Design, newRequestId } from "@moodloop/client";
import { useState } from "preact/hooks";
import { api } from "../api";
import type { Library } from "../catalogs/library";
import { Picture } from "../designs/picture";
import { adjust, route, step } from "../shell/route";
import { Workspace } from "../shell/workspace";
import { Choice } from "../ui/choice";
import { Icon } from "../ui/icon";
import { attempt } from "../ui/notices";
import { useKeys } from "../ui/use-keys";
import { BrushDialog } from "./brush/brush-dialog";
import { Easel, type View } from "./easel";
import { Family } from "./family";
import { Keeping } from "./keeping";
import { LookPanel } from "./look-panel";
import { Recent } from "./recent";
import { Status } from "./status";
import { requestFor, stylingFrom } from "./styling";
import { useDraft } from "./use-draft";
import { useJob } from "./use-job";

interface Props {
  design: Design;
  catalog: Catalog;
  library: Library;
  onChange: () => void;
  onPainted: () => void;
}

const VIEWS = [
  ["result", "Result"],
  ["split", "Compare"],
  ["original", "Original"],
] as const;

/** One design and everything that restyles it. */
export function Bench({ design, catalog, library, onChange, onPainted }: Props) {
  const params = route.value;
  const settings = stylingFrom(params.look);
  const styling = requestFor(design, settings);
  const draft = useDraft(styling, [params.look, design]);
  const job = useJob(params.fine || params.family);
  const [view, setView] = useState<View>("result");
  const [isPainting, setPainting] = useState(false);
  const [isStarting, setStarting] = useState(false);
  const fine = params.fine ? job : undefined;
  const result = fine?.designs[0] ?? draft.design;
  const isBusy = isStarting || Boolean(job?.isRunning);
  const canStart = styling && !isBusy && !(draft.state === "settled" && draft.error);
  const hasStyles = [styling?.look, ...(styling?.parts ?? []).map(({ look }) => look)].some(
    (look) => look?.styles.length,
  );
  useKeys({
    b: () => isBusy || setPainting(true),
    o: () => setView(view === "original" ? "result" : "original"),
  });

  function start(kind: "fine" | "family"): void {
    const request = { styling, requestId: newRequestId() };
    void attempt(async () => {
      setStarting(true);
      const started = kind === "fine" ? api.styles.startStyle(request) : api.styles.startFamily(request);
      const { name } = await started.finally(() => setStarting(false));
      step({ fine: "", family: "", [kind]: name });
      setView(view === "original" ? "result" : view);
    });
  }

  const stop = () =>
    attempt(async () => {
      await api.operations.cancelOperation({ name: job?.operation });
      if (fine) adjust({ fine: "" });
    });

  const toolbar = (
    <>
      <button
        type="button"
        class="subject"
        title="Choose another design"
        disabled={isBusy}
        onClick={onChange}
      >
        <Picture design={design} size="small" /> <b>{design.title}</b> <Icon name="down" />
      </button>
      <Status draft={draft} job={job} isFamily={Boolean(params.family)} />
      {params.family ? (
        <button type="button" class="button small" disabled={isBusy} onClick={() => step({ family: "" })}>
          <Icon name="left" /> Back to one picture
        </button>
      ) : (
        result && <Choice label="View" options={VIEWS} value={view} onChoose={setView} />
      )}
      <button
        type="button"
        class="button small"
        title="Correct the outline, protect a logo, paint parts (B)"
        disabled={isBusy}
        onClick={() => setPainting(true)}
      >
        <Icon name="brush" /> Brush
      </button>
    </>
  );
  const panel = (
    <LookPanel
      design={design}
      settings={settings}
      made={draft.design}
      catalog={catalog}
      library={library}
      isLocked={isBusy}
    />
  );
  return (
    <div class="restyle">
      <Workspace toolbar={toolbar} panel={panel}>
        {job && params.family ? (
          <Family job={job} />
        ) : (
          <Easel
            original={design}
            url={(fine?.isRunning && !fine.designs[0] && fine.previewUrl) || result?.image?.largeUrl}
            view={view}
          />
        )}
        <footer class="dock">
          <Recent original={design} latest={job?.designs.at(-1) ?? draft.design} />
          {result && !params.family && !isBusy && (
            <Keeping design={result} isStale={draft.state !== "settled" && !fine} />
          )}
          {job?.isRunning ? (
            <button type="button" class="button" onClick={stop}>
              Stop
            </button>
          ) : (
            <>
              <button
                type="button"
                class="button"
                disabled={!canStart || !styling.look}
                onClick={() => start("family")}
              >
                Make a family
              </button>
              {!params.family && (
                <button
                  type="button"
                  class="button primary"
                  disabled={!canStart || !hasStyles || Boolean(fine?.designs[0])}
                  onClick={() => start("fine")}
                >
                  Make it fine
                </button>
              )}
            </>
          )}
        </footer>
      </Workspace>
      {isPainting && (
        <BrushDialog
          design={design}
          onSaved={() => {
            adjust({ fine: "", family: "" });
            onPainted();
          }}
          onClose={() => setPainting(false)}
        />
      )}
    </div>
  );
}
