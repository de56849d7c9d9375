import { Code, ConnectError, type Design, reasonOf } from "@moodloop/client";
import type { ComponentChildren } from "preact";
import { explained } from "../ui/notices";
import { capitalized, counted } from "../wording";
import type { Draft } from "./use-draft";
import type { Job } from "./use-job";

interface Props {
  draft: Draft & { retry(): void };
  job?: Job;
  isFamily: boolean;
}

/** The one line that says what the picture is, or what it waits for. */
export function Status({ draft, job, isFamily }: Props) {
  return (
    <p class="status" role="status">
      {job ? ofJob(job, isFamily) : ofDraft(draft)}
    </p>
  );
}

function ofJob(
  { isRunning, progress, waitingFor, designs, error }: Job,
  isFamily: boolean,
): ComponentChildren {
  if (isRunning)
    return (
      <>
        <progress aria-label="Progress" value={progress} />
        {capitalized(waitingFor || (isFamily ? "Making the editions" : "Sharpening"))}
      </>
    );
  if (error && ConnectError.from(error).code !== Code.Canceled)
    return <span class="warning">{explained(error)}</span>;
  if (isFamily) return `${counted(designs.length, "edition")}. Like the good ones. Their menus save them.`;
  return designs.length ? "Fine" : "Stopped. This is the draft.";
}

function ofDraft({ design, state, error, retry }: Props["draft"]): ComponentChildren {
  if (state !== "settled")
    return (
      <>
        <span class="spinner" />
        {state === "drafting" && "Drafting"}
        {state === "downloading" &&
          "Downloading the style network. This happens once, and the draft follows."}
        {state === "waiting" &&
          (reasonOf(error) === "TOO_MANY_DRAFTS" ? "Waiting for other drafts" : explained(error))}
      </>
    );
  if (error)
    return (
      <>
        <span class="warning">{explained(error)}</span>
        <button type="button" class="toast-action" onClick={retry}>
          Try again
        </button>
      </>
    );
  return design ? kindOf(design) : "Drop in an inspiration, or name some colors.";
}

function kindOf({ recipe }: Design): string {
  if (!recipe?.model) return "Recolored";
  return recipe.model.startsWith("models/") ? "Draft, by your trained network" : "Draft";
}
