import { isOutage } from "./errors.js";

const OUTAGE_MS = 30_000;
const PAUSE_MS = 500;

/** Returns a `request_id`. `crypto.randomUUID` would be missing on plain http. */
export function newRequestId(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** Repeats a call that is safe to repeat, for long enough to outlast a restart of the server. */
export async function patiently<T>(call: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  let deadline: number | undefined;
  for (;;) {
    signal?.throwIfAborted();
    try {
      return await call();
    } catch (error) {
      deadline ??= Date.now() + OUTAGE_MS;
      if (!isOutage(error) || Date.now() > deadline) throw error;
      await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    }
  }
}
