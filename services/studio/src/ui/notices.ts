import { isOutage, messageOf } from "@moodloop/client";
import { signal } from "@preact/signals";
import { capitalized } from "../wording";

export interface Notice {
  text: string;
  action?: { label: string; run: () => void };
}

/** What the toast says. */
export const notice = signal<Notice | undefined>(undefined);

export function explained(error: unknown): string {
  return isOutage(error)
    ? "moodloop is not answering. Check that it is running."
    : capitalized(messageOf(error));
}

/** Does something that has no screen of its own, and tells the person how it went. */
export async function attempt(work: () => Promise<Notice | undefined>): Promise<void> {
  notice.value = undefined;
  try {
    notice.value = await work();
  } catch (error) {
    const action = isOutage(error) ? { label: "Try again", run: () => attempt(work) } : undefined;
    notice.value = { text: explained(error), action };
  }
}
