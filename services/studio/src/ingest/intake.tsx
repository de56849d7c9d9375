import "./ingest.css";
import { type Folder, folderFromDrop, folderFromInput } from "@moodloop/client";
import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Library } from "../catalogs/library";
import { Icon } from "../ui/icon";
import { useWindowEvent } from "../ui/use-window-event";
import { IngestDialog } from "./ingest-dialog";

/** Takes a folder that is dropped anywhere, or chosen through `input`. */
export function Intake({ input, library }: { input: RefObject<HTMLInputElement>; library: Library }) {
  const [folder, setFolder] = useState<Folder | "listing">();
  const [hovering, setHovering] = useState(false);
  // A drag enters each element before it leaves the last.
  const depth = useRef(0);
  useLayoutEffect(() => input.current?.setAttribute("webkitdirectory", ""), [input]);

  function track(event: DragEvent, newDepth: number): void {
    if (!event.dataTransfer?.types.includes("Files")) return;
    depth.current = Math.max(0, newDepth);
    setHovering(depth.current > 0);
  }

  useWindowEvent("dragenter", (event) => track(event, depth.current + 1));
  useWindowEvent("dragleave", (event) => track(event, depth.current - 1));
  useWindowEvent("drop", (event) => {
    track(event, 0);
    if (folder || !event.dataTransfer?.types.includes("Files")) return;
    setFolder("listing");
    void folderFromDrop(event.dataTransfer).then(setFolder);
  });

  function close(): void {
    setFolder(undefined);
    // Otherwise choosing the same folder again would not count as a change.
    if (input.current) input.current.value = "";
  }

  return (
    <>
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ currentTarget }) =>
          currentTarget.files?.length && setFolder(folderFromInput(currentTarget.files))
        }
      />
      {(folder === "listing" || (hovering && !folder)) && (
        <div class="drop-zone" role="status">
          <Icon name="folder" />
          {folder ? "Looking through the folder…" : "Drop the folder to add its images"}
        </div>
      )}
      {typeof folder === "object" && <IngestDialog folder={folder} library={library} onClose={close} />}
    </>
  );
}
