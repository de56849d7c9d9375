import type { Design, MapPlace } from "@moodloop/client";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { api } from "../api";
import { DesignMenu } from "../designs/menu";
import { Viewer } from "../designs/viewer";
import { notice } from "../ui/notices";
import { useLoad } from "../ui/use-load";
import type { Box, Point } from "./camera";
import { Caption, LayoutNote, PathChip, TasteToggle, ZoomButtons } from "./controls";
import { listen, type Pointing } from "./gestures";
import type { MapScreenProps } from "./map-screen";
import { homeOf, type Spot } from "./marks";
import { type Content, Scene } from "./scene";
import type { LiveMap } from "./use-map";
import { useTaste } from "./use-taste";

interface Props extends MapScreenProps {
  live: LiveMap;
  /** Missing for a role that cannot. */
  onLayOut?: () => void;
}

const CLOSE_PIXELS = 110;
const MOST_STOPS = 200;

export function MapView({ live, session, path, focus, actions, onLayOut }: Props) {
  const { map, overview } = live;
  const [canvas, anchor] = [useRef<HTMLCanvasElement>(null), useRef<HTMLDivElement>(null)];
  const [scene, setScene] = useState<Scene>();
  const [menu, setMenu] = useState<Spot>();
  const [viewed, setViewed] = useState<Design>();
  const handled = useRef<Design>();
  handled.current = menu?.design ?? handled.current;
  // Reading the mark here also repaints the map when it changes.
  const mark = handled.current && actions?.markOf(handled.current);
  const taste = useTaste(map, session, handled.current && `${handled.current.name} ${mark}`);
  const stops = usePlaces(live, path.slice(0, MOST_STOPS));
  const focused = usePlaces(live, focus ? [focus] : []);

  const content: Content = {
    map,
    overview,
    path: stops ?? [],
    shade: taste.shown?.shade,
    likes: taste.shown?.likes ?? [],
    ringed: (menu?.design ?? viewed)?.name ?? focus,
    markOf: actions?.markOf,
  };
  useLayoutEffect(() => scene?.show(content));
  useLayoutEffect(() => {
    if (!canvas.current) return;
    const [made, listening] = [new Scene(canvas.current, content), new AbortController()];
    const pointing: Pointing = {
      hover: (point) => made.hover(point),
      openMenu: (point) => setMenu(made.spotAt(point)),
      press(point) {
        const [spot, { camera }] = [made.spotAt(point), made];
        if (spot && actions?.preferred.value) actions.preferOver(spot.design);
        else if (spot && !spot.count) setMenu(spot);
        else if (spot) camera.glideTo({ ...spot.home, scale: Math.min(4 * camera.goal.scale, CLOSE_PIXELS) });
        else if (camera.goal.scale < CLOSE_PIXELS / 3) camera.zoom(2, point);
      },
    };
    listen(canvas.current, made.camera, pointing, listening.signal);
    canvas.current.focus({ preventScroll: true });
    setScene(made);
    return () => {
      listening.abort();
      made.close();
    };
  }, []);

  const [target] = focused ?? [];
  useEffect(() => {
    if (target) scene?.camera.glideTo({ ...homeOf(target), scale: CLOSE_PIXELS });
    else if (stops?.length) scene?.camera.glideTo(scene.camera.fitting(around(stops.map(homeOf)), 80));
  }, [scene, target?.design?.name, stops?.map(({ design }) => design?.name).join()]);
  useEffect(() => {
    if (focus && focused && !target && !map.waitingCount)
      notice.value = { text: "That design is not on this map." };
  }, [focused]);

  return (
    <main class="map">
      <canvas
        ref={canvas}
        class="map-canvas"
        tabIndex={0}
        aria-label="Map. Arrow keys move, plus and minus zoom, 0 shows all, and Enter opens the design in the middle."
      />
      <div ref={anchor} class="map-anchor" style={menu && placed(menu.box)} />
      <div class="map-corner top">
        {session && <TasteToggle taste={taste} />}
        {stops && stops.length > 0 && <PathChip length={stops.length} />}
      </div>
      <div class="map-corner bottom">
        {scene && <Caption pointed={scene.pointed} count={map.designCount} />}
        <LayoutNote live={live} onLayOut={onLayOut} />
      </div>
      {scene && <ZoomButtons camera={scene.camera} />}
      {menu && anchor.current && (
        <DesignMenu
          design={menu.design}
          anchor={anchor.current}
          onView={() => setViewed(menu.design)}
          onClose={() => setMenu(undefined)}
        />
      )}
      {viewed && <LargeView design={viewed} onClose={() => setViewed(undefined)} />}
    </main>
  );
}

/** The map's designs come without their attributes. */
function LargeView({ design, onClose }: { design: Design; onClose: () => void }) {
  const whole = useLoad(() => api.catalogs.getDesign({ name: design.name }), [design.name]).value;
  return <Viewer items={[{ design: whole ?? design }]} place={0} onMove={() => {}} onClose={onClose} />;
}

function usePlaces({ map }: LiveMap, designs: string[]): MapPlace[] | undefined {
  const asked = designs.join();
  const { value } = useLoad(async () => {
    const found = asked ? await api.maps.locateDesigns({ catalog: map.catalog, designs }) : undefined;
    return { asked, places: found?.places };
  }, [map.revision, asked]);
  return value?.asked === asked ? value.places : undefined;
}

function around(points: Point[]): Box {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs) - 0.5, Math.min(...ys) - 0.5];
  return { x, y, width: Math.max(...xs) + 0.5 - x, height: Math.max(...ys) + 0.5 - y };
}

function placed({ x, y, width, height }: Box) {
  return { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` };
}
