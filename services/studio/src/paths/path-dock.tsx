import { packNames } from "../designs/names";
import { LikesStrip } from "../rounds/likes-strip";
import type { Play } from "../rounds/play";
import { go, route, step } from "../shell/route";
import { Icon } from "../ui/icon";
import { EXTENSION, LONGEST, newSeed } from "./finding";

export function Surprise() {
  return (
    <button
      type="button"
      class="button"
      onClick={() => step({ from: "", to: "", via: "", more: "", fan: "", seed: newSeed() })}
    >
      Surprise me
    </button>
  );
}

/** `names` are those of the path that is shown, if one is. */
export function PathDock({ catalog, play, names }: { catalog: string; play?: Play; names: string[] }) {
  const { fan, more, from } = route.value;

  function walk(): void {
    step({ kiosk: "1" });
    // A browser that refuses still shows the walk in its window.
    document.documentElement.requestFullscreen?.().catch(() => {});
  }

  return (
    <footer class="dock path-dock">
      {play ? <LikesStrip marking={play.marking} /> : <p class="dock-note" />}
      <button type="button" class="button quiet" title="An endless walk, on the whole screen" onClick={walk}>
        <Icon name="play" /> Kiosk
      </button>
      {names.length > 0 && (
        <>
          {!fan && (
            <>
              <button
                type="button"
                class="button quiet"
                aria-label="Show the path on the map"
                onClick={() => go("map", { catalog, path: packNames(names) })}
              >
                <Icon name="map" /> Map
              </button>
              <button
                type="button"
                class="button"
                disabled={names.length + EXTENSION > LONGEST}
                onClick={() => step({ more: String((Number(more) || 0) + 1) })}
              >
                Extend
              </button>
            </>
          )}
          <button type="button" class="button" disabled={!from} onClick={() => step({ fan: fan ? "" : "1" })}>
            {fan ? "One path" : "Fan out"}
          </button>
          <Surprise />
        </>
      )}
    </footer>
  );
}
