import { useRef, useState } from "preact/hooks";
import { Icon } from "./icon";
import { useWindowEvent } from "./use-window-event";

export const IMAGE_FILES = "image/*,.heic,.psd";

/** Takes images that are dropped or pasted anywhere. A folder goes on to be added to a catalog. */
export function ImageDrop({ label, onFiles }: { label: string; onFiles: (files: File[]) => void }) {
  const [hovering, setHovering] = useState(false);
  // A drag enters each element before it leaves the last.
  const depth = useRef(0);

  function claim(event: Event, data: DataTransfer | null, newDepth: number): boolean {
    const files = [...(data?.items ?? [])].filter(({ kind }) => kind === "file");
    const areImages = files.length > 0 && files.every(({ type }) => type.startsWith("image/"));
    if (!areImages || document.querySelector("dialog[open]")) return false;
    event.preventDefault();
    event.stopImmediatePropagation();
    depth.current = Math.max(0, newDepth);
    setHovering(depth.current > 0);
    return true;
  }

  const take = (event: Event, data: DataTransfer | null) =>
    claim(event, data, 0) && onFiles([...(data?.files ?? [])]);
  useWindowEvent("dragenter", (event) => claim(event, event.dataTransfer, depth.current + 1), true);
  useWindowEvent("dragleave", (event) => claim(event, event.dataTransfer, depth.current - 1), true);
  useWindowEvent("drop", (event) => take(event, event.dataTransfer), true);
  useWindowEvent("paste", (event) => take(event, event.clipboardData));
  if (!hovering) return null;
  return (
    <div class="drop-zone" role="status">
      <Icon name="image" /> {label}
    </div>
  );
}
