import { Code, ConnectError } from "@connectrpc/connect";
import type { Moodloop } from "./client.js";
import { messageOf } from "./errors.js";
import { type FolderEntry, UNREADABLE } from "./folders.js";
import type { IngestFile } from "./gen/moodloop/v1/catalog_pb.js";
import { followOperation } from "./operations.js";
import { listAll } from "./paging.js";
import { mapInParallel } from "./parallel.js";
import { newRequestId, patiently } from "./retries.js";

export interface IngestProgress {
  step: "reading" | "uploading" | "describing";
  completed: number;
  /** 0 until it is known. */
  total: number;
  /** Why the server has paused, if it has. */
  waitingFor?: string;
}

export interface IngestOptions {
  onProgress?: (progress: IngestProgress) => void;
  signal?: AbortSignal;
}

interface Listed {
  source: string;
  size?: bigint;
  sha256?: string;
  problem?: string;
  file?: File;
}

const MAX_FILE_BYTES = 200_000_000;
const FILES_IN_A_CALL = 2000;
const FILES_AT_ONCE = 4;

/**
 * Adds files to "catalogs/NAME", which is created if need be, and says what became of each. It returns
 * once the designs can be proposed. Only contents that the server lacks are sent, so a repeat resumes.
 */
export async function ingestFolder(
  api: Moodloop,
  catalog: string,
  entries: readonly FolderEntry[],
  { onProgress, signal }: IngestOptions = {},
): Promise<IngestFile[]> {
  const call = <T>(send: () => Promise<T>) => patiently(send, signal);
  const upload = (file: File) => call(() => api.upload(file, signal));

  function counting<Item, Result>(
    step: IngestProgress["step"],
    items: readonly Item[],
    work: (item: Item) => Promise<Result>,
  ) {
    let completed = 0;
    onProgress?.({ step, completed, total: items.length });
    return mapInParallel(items, FILES_AT_ONCE, async (item) => {
      signal?.throwIfAborted();
      const result = await work(item);
      onProgress?.({ step, completed: ++completed, total: items.length });
      return result;
    });
  }

  const requestId = newRequestId();
  const { name } = await call(() => api.catalogs.createIngest({ catalog, requestId }, { signal }));

  /** Lists files, and returns one for each content that the server asks for. */
  async function add(listing: Listed[]): Promise<Listed[]> {
    const missing = new Set<string | undefined>();
    for (let start = 0; start < listing.length; start += FILES_IN_A_CALL) {
      const files = listing.slice(start, start + FILES_IN_A_CALL);
      const answer = await call(() => api.catalogs.addIngestFiles({ ingest: name, files }, { signal }));
      for (const sha256 of answer.missingSha256) missing.add(sha256);
    }
    return listing.filter(({ sha256 }) => missing.delete(sha256));
  }

  // On plain http a browser will not hash, so the server does it as it takes each file.
  const listing = crypto.subtle
    ? await counting("reading", entries, (entry) => list(entry, sha256Of))
    : await counting("uploading", entries, (entry) => list(entry, upload));
  const sent = await counting("uploading", await add(listing), ({ source, file }) =>
    file ? list({ source, file }, upload) : Promise.resolve({ source, problem: UNREADABLE }),
  );
  await add(sent.filter(({ problem }) => problem));

  onProgress?.({ step: "describing", completed: 0, total: 0 });
  // Without the signal: an operation whose answer was cut off could not be canceled.
  const operation = await call(() => api.catalogs.runIngest({ name }));
  await followOperation(api, operation, {
    signal,
    onProgress: ({ completed, total, waitingFor }) =>
      onProgress?.({ step: "describing", completed: Number(completed), total: Number(total), waitingFor }),
  });
  return listAll(
    (page) => call(() => api.catalogs.listIngestFiles({ ingest: name, ...page }, { signal })),
    (page) => page.files,
  );
}

/** A fault of this file alone becomes its `problem`, so that it never stops the rest. */
async function list(entry: FolderEntry, hash: (file: File) => Promise<string>): Promise<Listed> {
  if ("problem" in entry) return entry;
  const { source, file } = entry;
  const size = BigInt(file.size);
  if (file.size > MAX_FILE_BYTES) return { source, size };
  try {
    // `fetch` reports a file that has vanished as if the network had.
    await file.slice(0, 1).arrayBuffer();
    return { source, size, file, sha256: await hash(file) };
  } catch (error) {
    if (error instanceof DOMException && error.name !== "AbortError")
      return { source, size, problem: UNREADABLE };
    if (ConnectError.from(error).code === Code.InvalidArgument)
      return { source, size, problem: messageOf(error) };
    throw error;
  }
}

async function sha256Of(file: File): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", await file.arrayBuffer());
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
