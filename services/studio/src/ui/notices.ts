import { isOutage, messageOf, reasonOf } from "@moodloop/client";
import { signal } from "@preact/signals";
import { capitalized } from "../wording";

export interface Notice {
  text: string;
  /** Whether it only confirms something, and so goes by itself. */
  isFleeting?: boolean;
  action?: { label: string; run: () => void };
}

/** What the toast says. */
export const notice = signal<Notice | undefined>(undefined);

/** Whether no answer came. moodloop gives a reason when it only asks for patience, as during a download. */
export function isSilence(error: unknown): boolean {
  return isOutage(error) && !reasonOf(error);
}

export function explained(error: unknown): string {
  return isSilence(error)
    ? "moodloop is not answering. Check that it is running."
    : capitalized(messageOf(error));
}

/** Does something that has no screen of its own, and tells the person if it fails. */
export async function attempt(work: () => Promise<unknown>): Promise<void> {
  notice.value = undefined;
  try {
    await work();
  } catch (error) {
    const action = isOutage(error) ? { label: "Try again", run: () => attempt(work) } : undefined;
    notice.value = { text: explained(error), action };
  }
}
