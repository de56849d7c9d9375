/** A file, by its path below the folder, or why it cannot be read. */
export type FolderEntry = { source: string; file: File } | { source: string; problem: string };

export interface Folder {
  /** Empty for loose files. */
  name: string;
  entries: FolderEntry[];
}

export const UNREADABLE = "the browser could not open it";

export function isHidden(source: string): boolean {
  return source.split("/").some((part) => part.startsWith("."));
}

/** Reads the files of an `<input type="file">`, with or without `webkitdirectory`. */
export function folderFromInput(files: Iterable<File>): Folder {
  const all = [...files];
  const entries = all.map((file) => ({
    source: file.webkitRelativePath.replace(/^[^/]*\//, "") || file.name,
    file,
  }));
  return {
    name: all[0]?.webkitRelativePath.split("/")[0] ?? "",
    entries: entries.filter(({ source }) => !isHidden(source)),
  };
}

/** Reads what was dropped. Call it inside the event's handler: the browser empties `data` afterward. */
export async function folderFromDrop(data: DataTransfer): Promise<Folder> {
  const roots = [...data.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const [first] = roots;
  if (!first) return folderFromInput(data.files);
  const isOneFolder = roots.length === 1 && first.isDirectory;
  const entries: FolderEntry[] = [];
  for (const root of roots) await collect(root, isOneFolder ? "" : root.name, entries);
  return { name: isOneFolder ? first.name : "", entries };
}

async function collect(entry: FileSystemEntry, source: string, into: FolderEntry[]): Promise<void> {
  if (isHidden(source)) return;
  try {
    if (entry.isFile) {
      const file = await new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail));
      into.push({ source, file });
      return;
    }
    for await (const children of batchesOf(entry as FileSystemDirectoryEntry)) {
      await Promise.all(
        children.map((child) => collect(child, source ? `${source}/${child.name}` : child.name, into)),
      );
    }
  } catch {
    into.push({ source: source || entry.name, problem: UNREADABLE });
  }
}

async function* batchesOf(directory: FileSystemDirectoryEntry): AsyncGenerator<FileSystemEntry[]> {
  const reader = directory.createReader();
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    if (batch.length === 0) return;
    yield batch;
  }
}
