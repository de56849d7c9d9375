import { type Design, reconnecting } from "@moodloop/client";
import { useEffect, useState } from "preact/hooks";
import { api } from "../api";
import { decode } from "../designs/preloading";

export interface Job {
  operation: string;
  isRunning: boolean;
  /** From 0 to 1. */
  progress: number;
  previewUrl?: string;
  designs: Design[];
  waitingFor?: string;
  error?: unknown;
}

/** Follows a fine picture or a family. Leaving does not stop the work, and coming back takes it up again. */
export function useJob(operation?: string): Job | undefined {
  const [job, setJob] = useState<Job>();
  useEffect(() => {
    if (!operation) return;
    const hangUp = new AbortController();
    void follow(operation, hangUp.signal, setJob);
    return () => hangUp.abort();
  }, [operation]);
  useEffect(() => () => URL.revokeObjectURL(job?.previewUrl ?? ""), [job?.previewUrl]);
  if (!operation) return undefined;
  return job?.operation === operation ? job : begun(operation);
}

function begun(operation: string): Job {
  return { operation, isRunning: true, progress: 0, designs: [] };
}

async function follow(operation: string, signal: AbortSignal, onChange: (job: Job) => void): Promise<void> {
  let job = begun(operation);
  function update(changes: Partial<Job>): void {
    job = { ...job, ...changes };
    if (!signal.aborted) onChange(job);
  }

  const updates = reconnecting((options) => api.styles.watchStyle({ operation }, options), {
    signal,
    onOutage: () => update({ waitingFor: "moodloop is not answering. This goes on when it is back." }),
  });
  try {
    for await (const { progress, preview, previewMediaType: type, designs, waitingFor } of updates) {
      const previewUrl = preview.length
        ? URL.createObjectURL(new Blob([preview.slice()], { type }))
        : job.previewUrl;
      // A stream that was opened again sends every design again.
      const fresh = designs.filter(({ name }) => !job.designs.some((known) => known.name === name));
      await Promise.allSettled([decode(previewUrl), ...fresh.map(({ image }) => decode(image?.largeUrl))]);
      update({ progress, previewUrl, waitingFor, designs: [...job.designs, ...fresh] });
    }
    update({ isRunning: false });
  } catch (error) {
    update({ isRunning: false, error });
  }
}
