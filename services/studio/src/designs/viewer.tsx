import "./viewer.css";
import type { Design } from "@moodloop/client";
import { Dialog } from "../ui/dialog";
import { Icon } from "../ui/icon";
import { capitalized } from "../wording";
import type { Item, Liking } from "./item";
import { Picture } from "./picture";

interface Props {
  items: Item[];
  place: number;
  liking?: Liking;
  onMove: (place: number) => void;
  onClose: () => void;
}

export function Viewer({ items, place, liking, onMove, onClose }: Props) {
  const item = items[place];
  if (!item) return null;
  const { design, reason, because } = item;
  const step = (by: number) => onMove((place + by + items.length) % items.length);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.metaKey || event.ctrlKey || event.altKey) return;
    if (event.key === "ArrowLeft") step(-1);
    if (event.key === "ArrowRight") step(1);
    if (event.key.toLowerCase() === "v" && !event.repeat) onClose();
  }

  return (
    <Dialog kind="viewer" label={design.title} onDismiss={onClose} onKeyDown={onKeyDown}>
      <Picture design={design} size="large" />
      <div class="viewer-panel">
        <nav>
          <span>
            {place + 1} of {items.length}
          </span>
          <button
            type="button"
            class="button quiet round"
            aria-label="Previous design"
            onClick={() => step(-1)}
          >
            <Icon name="left" />
          </button>
          <button type="button" class="button quiet round" aria-label="Next design" onClick={() => step(1)}>
            <Icon name="right" />
          </button>
          <button type="button" class="button quiet round" aria-label="Close" onClick={onClose}>
            <Icon name="close" />
          </button>
        </nav>
        <div class="viewer-facts">
          <h2>{design.title}</h2>
          {reason && (
            <p class="viewer-reason">
              {because && <Picture design={because} size="small" />}
              {capitalized(reason)}
            </p>
          )}
          <Attributes design={design} />
        </div>
        {liking && (
          <button
            type="button"
            class="button viewer-like"
            autofocus
            aria-pressed={liking.isLiked(design)}
            onClick={() => liking.toggle(design)}
          >
            <Icon name="heart" /> Like
          </button>
        )}
      </div>
    </Dialog>
  );
}

function Attributes({ design: { attributes = {}, source, image } }: { design: Design }) {
  const rows = Object.entries(attributes)
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([name, value]) => [capitalized(name.replaceAll("_", " ")), String(value)]);
  if (source) rows.push(["File", source]);
  if (image) rows.push(["Pixels", `${image.width} × ${image.height}`]);
  return (
    <dl>
      {rows.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
