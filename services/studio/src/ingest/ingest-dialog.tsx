import {
  type Folder,
  type IngestFile,
  type IngestProgress,
  ingestFolder,
  isOutage,
  messageOf,
} from "@moodloop/client";
import { useEffect, useRef, useState } from "preact/hooks";
import { api } from "../api";
import type { Library } from "../catalogs/library";
import { go } from "../shell/route";
import { Dialog } from "../ui/dialog";
import { deleteIfEmpty, isMissing } from "./leftovers";
import { Naming } from "./naming";
import { Progress } from "./progress";
import { Summary } from "./summary";

type Stage =
  | { is: "naming"; catalog?: string; problem?: string }
  | { is: "running"; progress: IngestProgress }
  | { is: "done"; catalog: string; files: IngestFile[] };

interface Props {
  folder: Folder;
  library: Library;
  onClose: () => void;
}

export function IngestDialog({ folder, library, onClose }: Props) {
  const [stage, setStage] = useState<Stage>({ is: "naming" });
  const running = useRef<AbortController>();
  useEffect(() => () => running.current?.abort(), []);

  async function run(catalog: string): Promise<void> {
    running.current = new AbortController();
    const { signal } = running.current;
    let isOver = false;
    let hasBegun = false;
    // Uploads that were under way can still report after one of them has failed.
    const onProgress = (progress: IngestProgress) => {
      hasBegun ||= progress.step === "describing";
      if (!isOver) setStage({ is: "running", progress });
    };
    onProgress({ step: "reading", completed: 0, total: 0 });
    const isNew = await isMissing(catalog);
    const outcome = await ingestFolder(api, catalog, folder.entries, { onProgress, signal }).then(
      (files): Stage => ({ is: "done", catalog, files }),
      (error): Stage => ({ is: "naming", catalog, problem: explain(error, signal) }),
    );
    isOver = true;
    // A stopped ingest can still be adding designs.
    if (isNew && !(signal.aborted && hasBegun)) await deleteIfEmpty(catalog);
    await library.refresh();
    setStage(outcome);
  }

  function open(catalog: string): void {
    library.open(catalog);
    go("explore");
    onClose();
  }

  return (
    <Dialog kind="sheet" label="Add a folder" onDismiss={stage.is === "running" ? undefined : onClose}>
      {stage.is === "naming" && (
        <Naming
          folder={folder}
          catalogs={library.catalogs.value ?? []}
          tried={stage.catalog}
          problem={stage.problem}
          onSubmit={run}
          onCancel={onClose}
        />
      )}
      {stage.is === "running" && (
        <Progress folder={folder} progress={stage.progress} onCancel={() => running.current?.abort()} />
      )}
      {stage.is === "done" && (
        <Summary files={stage.files} onOpen={() => open(stage.catalog)} onClose={onClose} />
      )}
    </Dialog>
  );
}

function explain(error: unknown, signal: AbortSignal): string {
  if (signal.aborted) return "Stopped. What was added stays, and adding the folder again does the rest.";
  if (isOutage(error))
    return "moodloop is not answering. Check that it is running, then add the folder again.";
  return messageOf(error);
}
