import type { Folder, IngestProgress } from "@moodloop/client";
import { useWindowEvent } from "../ui/use-window-event";
import { capitalized } from "../wording";

const STEPS = { reading: "Reading the files", uploading: "Uploading", describing: "Looking at each image" };

interface Props {
  folder: Folder;
  progress: IngestProgress;
  onCancel: () => void;
}

export function Progress({ folder, progress: { step, completed, total, waitingFor }, onCancel }: Props) {
  // Once the server has the files, it finishes without this page.
  useWindowEvent("beforeunload", (event) => step === "describing" || event.preventDefault());
  return (
    <>
      <h2>Adding {folder.name || "your images"}</h2>
      <p class="progress-text">
        <span role="status">{waitingFor ? capitalized(waitingFor) : STEPS[step]}</span>
        {total > 0 && (
          <span>
            {completed.toLocaleString("en-US")} of {total.toLocaleString("en-US")}
          </span>
        )}
      </p>
      <progress key={step} aria-label={STEPS[step]} value={completed} max={total || 1} />
      <div class="sheet-actions">
        <button type="button" class="button" onClick={onCancel}>
          Stop
        </button>
      </div>
    </>
  );
}
