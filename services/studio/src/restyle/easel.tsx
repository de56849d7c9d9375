import type { Design } from "@moodloop/client";
import { useState } from "preact/hooks";
import { Picture } from "../designs/picture";

export type View = "result" | "split" | "original";

/** The restyled picture at `url`, exactly over its original. */
export function Easel({ original, url, view }: { original: Design; url?: string; view: View }) {
  const [split, setSplit] = useState(50);
  const bare = { result: 0, split, original: 100 }[view];
  return (
    <main
      class="easel"
      aria-label={url ? `${original.title}, restyled` : original.title}
      style={{ "--split": `${bare}%` }}
    >
      <Picture design={original} size="large" />
      {url && <Picture design={original} size="large" url={url} />}
      {url && view === "split" && (
        <>
          <input
            type="range"
            aria-label="How much of the original shows"
            value={split}
            onInput={({ currentTarget }) => setSplit(currentTarget.valueAsNumber)}
          />
          <i class="divider" />
        </>
      )}
    </main>
  );
}
