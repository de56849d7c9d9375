import { type Design, isOutage, reasonOf, type Styling } from "@moodloop/client";
import { useEffect, useRef, useState } from "preact/hooks";
import { api } from "../api";
import { decode } from "../designs/preloading";

export interface Draft {
  /** The latest that was made, which stays while a newer one is on its way. */
  design?: Design;
  state: "settled" | "drafting" | "downloading" | "waiting";
  error?: unknown;
}

const PAUSE_MS = 1500;

/**
 * Keeps a draft of `styling` coming. The server would finish a call that was hung up on, so one runs at a
 * time, and of the settings that came meanwhile only the last are sent.
 */
export function useDraft(styling: Styling | undefined, inputs: unknown[]): Draft & { retry(): void } {
  const [draft, setDraft] = useState<Draft>({ state: "settled" });
  const [attempt, setAttempt] = useState(0);
  const queue = useRef(Promise.resolve());
  const retry = () => setAttempt((count) => count + 1);

  useEffect(() => {
    if (!styling) return setDraft({ state: "settled" });
    let wanted = true;
    let timer: number | undefined;
    const show = (state: Draft["state"], error?: unknown) =>
      setDraft(({ design }) => ({ design, state, error }));

    async function make(): Promise<void> {
      if (!wanted) return;
      try {
        const design = await api.styles.draftStyle({ styling });
        await decode(design.image?.largeUrl).catch(() => {});
        // One that has been overtaken still shows which way the picture is going.
        setDraft((old) =>
          wanted ? { design, state: "settled" } : old.state === "settled" ? old : { ...old, design },
        );
      } catch (error) {
        if (!wanted) return;
        if (!isOutage(error)) return show("settled", error);
        show(reasonOf(error) === "MODEL_DOWNLOADING" ? "downloading" : "waiting", error);
        timer = setTimeout(enqueue, PAUSE_MS);
      }
    }

    function enqueue(): void {
      queue.current = queue.current.then(make);
    }

    show("drafting");
    enqueue();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [...inputs, attempt]);
  return { ...draft, retry };
}
