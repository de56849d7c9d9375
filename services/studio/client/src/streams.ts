import type { CallOptions } from "@connectrpc/connect";
import { Code, ConnectError } from "@connectrpc/connect";

export interface StreamOptions {
  signal: AbortSignal;
  /** Told each time that the connection fails or is lost. The next message means that it is back. */
  onOutage?: (error: unknown) => void;
}

const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 8000;

/** Reads a stream with no deadline, and calls `open` again for as long as the connection keeps being lost. */
export async function* reconnecting<Message>(
  open: (options: CallOptions) => AsyncIterable<Message>,
  { signal, onOutage }: StreamOptions,
): AsyncGenerator<Message> {
  let pause = FIRST_PAUSE_MS;
  while (!signal.aborted) {
    try {
      for await (const message of open({ signal, timeoutMs: 0 })) {
        pause = FIRST_PAUSE_MS;
        yield message;
      }
      return;
    } catch (error) {
      if (signal.aborted) return;
      if (!isCutOff(error)) throw error;
      onOutage?.(error);
      await new Promise((resume) => setTimeout(resume, pause));
      pause = Math.min(2 * pause, LONGEST_PAUSE_MS);
    }
  }
}

/** A stream that breaks off can have any code, CANCELED too. Whatever moodloop itself refuses has a reason. */
function isCutOff(error: unknown): boolean {
  const { code, details } = ConnectError.from(error);
  return details.length === 0 ? code !== Code.Unauthenticated : code === Code.Unavailable;
}
