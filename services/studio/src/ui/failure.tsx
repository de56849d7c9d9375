import { isOutage, messageOf } from "@moodloop/client";
import { Message } from "./message";
import { usePolling } from "./use-polling";

export function Failure({ error, retry }: { error: unknown; retry: () => void }) {
  const outage = isOutage(error);
  usePolling(retry, outage);
  return (
    <Message title={outage ? "moodloop is not answering" : "That did not work"}>
      {outage ? (
        <p>
          Check your connection, or start it again with <code>moodloop up</code>. This page continues as soon
          as it is back.
        </p>
      ) : (
        <p>{messageOf(error)}</p>
      )}
      <button type="button" class="button" onClick={retry}>
        Try again
      </button>
    </Message>
  );
}
