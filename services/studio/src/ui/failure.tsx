import { isOutage, messageOf } from "@moodloop/client";
import type { ComponentChildren } from "preact";
import { capitalized } from "../wording";
import { Message } from "./message";
import { isSilence } from "./notices";
import { usePolling } from "./use-polling";

interface Props {
  error: unknown;
  retry: () => void;
  title?: string;
  /** Takes the place of the button that tries again, where that would not help. */
  wayOut?: ComponentChildren;
}

export function Failure({ error, retry, title = "That did not work", wayOut }: Props) {
  const outage = isOutage(error);
  usePolling(retry, outage);
  return (
    <Message title={isSilence(error) ? "moodloop is not answering" : outage ? "One moment" : title}>
      {isSilence(error) ? (
        <p>
          Check your connection, or start it again with <code>moodloop up</code>. This page continues as soon
          as it is back.
        </p>
      ) : (
        <p>{capitalized(messageOf(error))}</p>
      )}
      {(!outage && wayOut) || (
        <button type="button" class="button" onClick={retry}>
          Try again
        </button>
      )}
    </Message>
  );
}
