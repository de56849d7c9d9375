/** The thumbnails: one for each square of the level that suits the zoom. */

import type { Design, Map as MapInfo } from "@moodloop/client";
import { api } from "../api";
import { type Box, type Camera, clamp, type Point } from "./camera";
import { Loader } from "./loader";
import type { Pictures } from "./pictures";

export interface Square extends Point {
  /** In cells. */
  side: number;
  design: Design;
  /** The middle of the design's own cell. */
  home: Point;
  count: number;
  opacity: number;
}

export const SEAMLESS_PIXELS = 72;
const SMALLEST_PIXELS = 32;
const REGION = 10;
/** A square that is emptier is left to the overview, so that coasts keep their shape. */
const FULL_ENOUGH = 0.2;
const FADE_MS = 220;
const AHEAD_PIXELS = 90;
/** Image URLs expire after twice this. */
const FRESH_MS = 6 * 3600_000;

export function levelAt(scale: number): number {
  return Math.max(0, Math.ceil(Math.log2(SMALLEST_PIXELS / scale)));
}

export class Mosaic {
  squares: Square[] = [];
  isComplete = false;
  private readonly regions: Loader<Square[]>;
  private layer = "";
  /** Those of the last level or revision, which stay until their successors are there. */
  private leaving: Square[] = [];

  constructor(
    private readonly camera: Camera,
    private readonly pictures: Pictures,
    onChange: () => void,
  ) {
    this.regions = new Loader({ atOnce: 3, budget: 20_000, costOf: ({ length }) => length + 1 }, onChange);
  }

  /** Returns whether anything is still fading. */
  paint(context: CanvasRenderingContext2D, map: MapInfo, elapsedMs: number): boolean {
    const { now, goal } = this.camera;
    const [level, step] = [levelAt(goal.scale), elapsedMs / FADE_MS];
    const layer = `${map.revision} ${level} ${Math.floor(Date.now() / FRESH_MS)}`;
    if (layer !== this.layer) {
      const shown = this.squares.filter(({ opacity }) => opacity > 0);
      this.leaving = [...(this.isComplete ? [] : this.leaving), ...shown.map((square) => ({ ...square }))];
      for (const square of shown) square.opacity = 0;
      [this.layer, this.isComplete] = [layer, false];
    }
    // Nothing is fetched for the levels and places that a long zoom only passes through.
    const view = Math.abs(Math.log2(goal.scale / now.scale)) > 0.5 ? goal : now;
    this.squares = this.within(map, level, grown(this.camera.seen(view), AHEAD_PIXELS / view.scale));

    let isFading = false;
    for (const square of this.leaving) {
      if (this.isComplete || Math.abs(Math.log2(square.side) - level) > 2) {
        square.opacity -= step;
        isFading = true;
      }
      this.draw(context, square, this.pictures.of(square.design));
    }
    this.leaving = this.leaving.filter(({ opacity }) => opacity > 0);
    let hasAll = this.regions.commit();
    for (const square of this.squares) {
      const bitmap = this.pictures.of(square.design, square.side * goal.scale);
      square.opacity = bitmap ? clamp(square.opacity + step) : 0;
      isFading ||= bitmap !== undefined && square.opacity < 1;
      this.draw(context, square, bitmap);
    }
    hasAll = this.pictures.commit() && hasAll;
    this.isComplete = hasAll && (this.isComplete || !isFading);
    return isFading || (this.isComplete && this.leaving.length > 0);
  }

  /** Whether much of the view still lacks its thumbnails. */
  get isBare(): boolean {
    const shown = this.squares.filter(({ opacity }) => opacity > 0);
    return !this.isComplete && shown.length <= 0.6 * this.squares.length;
  }

  close(): void {
    this.regions.close();
  }

  private within({ catalog, columns, rows }: MapInfo, level: number, box: Box): Square[] {
    const span = REGION << level;
    const found: Square[] = [];
    const first = (from: number) => Math.max(0, Math.floor(from / span)) * span;
    for (let y = first(box.y); y < Math.min(rows, box.y + box.height); y += span) {
      for (let x = first(box.x); x < Math.min(columns, box.x + box.width); x += span) {
        const load = (signal: AbortSignal) => loadRegion(catalog, level, { x, y }, signal);
        const region = this.regions.get(`${this.layer} ${x} ${y}`, load) ?? [];
        found.push(...region.filter((square) => touches(square, box)));
      }
    }
    const away = ({ x, y }: Point) => (x - box.x - box.width / 2) ** 2 + (y - box.y - box.height / 2) ** 2;
    return found.sort((a, b) => away(a) - away(b));
  }

  private draw(context: CanvasRenderingContext2D, square: Square, bitmap?: ImageBitmap): void {
    if (!bitmap || square.opacity <= 0) return;
    const { x, y, width, height } = boxOf(square, this.camera);
    context.globalAlpha = square.opacity;
    context.drawImage(bitmap, x, y, width, height);
  }
}

/** Squares join without a seam from afar, and part as each becomes a picture of its own. */
export function boxOf({ x, y, side }: Square, camera: Camera): Box {
  const [corner, pixels] = [camera.toScreen({ x, y }), side * camera.now.scale];
  const sharp = (at: number) => Math.round(at * devicePixelRatio) / devicePixelRatio;
  const gap = sharp(clamp((camera.now.scale - SEAMLESS_PIXELS) / 30, 0, 10));
  const [left, top] = [sharp(corner.x), sharp(corner.y)];
  const [width, height] = [sharp(corner.x + pixels) - left - gap, sharp(corner.y + pixels) - top - gap];
  return { x: left + sharp(gap / 2), y: top + sharp(gap / 2), width, height };
}

async function loadRegion(
  catalog: string,
  level: number,
  { x, y }: Point,
  signal: AbortSignal,
): Promise<Square[]> {
  const request = { catalog, level, column: x >> level, row: y >> level, columns: REGION, rows: REGION };
  const side = 2 ** level;
  return (await api.maps.getMapRegion(request, { signal })).places.flatMap(
    ({ design, column, row, count }) => {
      if (!design || count < FULL_ENOUGH * side ** 2) return [];
      const home = { x: column + 0.5, y: row + 0.5 };
      return { design, count, side, home, x: column - (column % side), y: row - (row % side), opacity: 0 };
    },
  );
}

function grown({ x, y, width, height }: Box, by: number): Box {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}

function touches({ x, y, side }: Square, box: Box): boolean {
  return x + side > box.x && x < box.x + box.width && y + side > box.y && y < box.y + box.height;
}
