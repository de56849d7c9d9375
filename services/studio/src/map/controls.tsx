/** What floats over the map. */

import type { ReadonlySignal } from "@preact/signals";
import { step } from "../shell/route";
import { Icon } from "../ui/icon";
import { counted, percent } from "../wording";
import type { Camera } from "./camera";
import type { Spot } from "./marks";
import type { LiveMap } from "./use-map";
import type { Taste } from "./use-taste";

/** When this share of a map came after its layout, a new one is worth the upheaval. */
const OUTGROWN = 0.2;

export function ZoomButtons({ camera }: { camera: Camera }) {
  const buttons = [
    ["Zoom in", "M12 6v12M6 12h12", () => camera.zoom(2)],
    ["Zoom out", "M6 12h12", () => camera.zoom(0.5)],
    ["Show all", "M5 9V5h4m6 0h4v4m0 6v4h-4m-6 0H5v-4", () => camera.glideTo(camera.fitting(camera.map))],
  ] as const;
  return (
    <div class="map-chip map-zoom">
      {buttons.map(([label, path, run]) => (
        <button
          key={label}
          type="button"
          class="button quiet small round"
          aria-label={label}
          title={label}
          onClick={run}
        >
          <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
            <path d={path} />
          </svg>
        </button>
      ))}
    </div>
  );
}

export function Caption({ pointed, count }: { pointed: ReadonlySignal<Spot | undefined>; count: bigint }) {
  const spot = pointed.value;
  const others = (spot?.count ?? 1) - 1;
  return (
    <p class="map-chip map-caption" role="status" data-design={spot?.design.name}>
      <b>{spot ? spot.design.title || "Untitled" : counted(count, "design")}</b>
      {others > 0 && <span>and {others.toLocaleString("en-US")} more</span>}
    </p>
  );
}

export function TasteToggle({ taste: { isOn, toggle, shown } }: { taste: Taste }) {
  return (
    <div class="map-chip">
      <button type="button" class="button quiet small" aria-pressed={isOn} onClick={toggle}>
        <Icon name="heart" /> Your taste
      </button>
      {shown?.shade && (
        <span class="map-legend">
          Chance of a like <b>{percent(shown.shading.usualChance)}</b>
          <i />
          <b>{percent(shown.shading.highChance)}</b>
        </span>
      )}
      {shown && !shown.shade && <span class="map-legend">Like a few designs in a round to see it here</span>}
    </div>
  );
}

export function PathChip({ length }: { length: number }) {
  return (
    <div class="map-chip">
      <span>A path of {counted(length, "design")}</span>
      <button
        type="button"
        class="button quiet small round"
        aria-label="Hide the path"
        onClick={() => step({ path: "" })}
      >
        <Icon name="close" />
      </button>
    </div>
  );
}

export function LayoutNote({
  live: { map, work, failure },
  onLayOut,
}: {
  live: LiveMap;
  onLayOut?: () => void;
}) {
  if (work) {
    const done = work.total ? percent(Number(work.completed) / Number(work.total)) : "";
    const doing = map.waitingCount
      ? `Placing ${counted(map.waitingCount, "new design")}`
      : "Laying out again";
    return <Note text={work.waitingFor || `${doing} ${done}`} />;
  }
  if (failure) return <Note text={`The map could not be updated. ${failure}`} />;
  if (!onLayOut || !map.addedCount) return null;
  const isOutgrown = map.addedCount >= OUTGROWN * Number(map.designCount);
  return (
    <div class="map-chip">
      {isOutgrown && <span>{counted(map.addedCount, "design")} came after this layout</span>}
      <button
        type="button"
        class="button quiet small"
        title="Moves every design, for everyone"
        onClick={onLayOut}
      >
        Lay out again
      </button>
    </div>
  );
}

function Note({ text }: { text: string }) {
  return (
    <div class="map-chip">
      <span>{text}</span>
    </div>
  );
}
