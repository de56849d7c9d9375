/** What is painted a pixel to a square: the overview, and a session's taste. */

import type { MapShading } from "@moodloop/client";
import { type Camera, clamp } from "./camera";

export interface Raster {
  image: ImageBitmap | OffscreenCanvas;
  level: number;
}

export interface Shade {
  /** Opaque where designs are to fade. */
  veil: Raster;
  warmth: Raster;
}

const WARM = [226, 82, 56];

export function shadeOf({ columns, rows, level, strengths }: MapShading): Shade | undefined {
  if (!strengths.length) return undefined;
  const raster = (opacityOf: (strength: number) => number): Raster => {
    const image = new OffscreenCanvas(columns, rows);
    const pixels = new Uint8ClampedArray(
      strengths.flatMap((strength) => [...WARM, 255 * opacityOf(strength)]),
    );
    image.getContext("2d")?.putImageData(new ImageData(pixels, columns), 0, 0);
    return { image, level };
  };
  return {
    veil: raster((strength) => 0.7 * clamp(1 - 1.7 * strength)),
    warmth: raster((strength) => 0.3 * strength),
  };
}

export function paintShade(
  context: CanvasRenderingContext2D,
  camera: Camera,
  shade: Shade,
  share: number,
): void {
  // From close up, a person judges the designs themselves, and needs their true colors.
  const distance = clamp((170 - camera.now.scale) / 130);
  context.globalCompositeOperation = "source-atop";
  paintRaster(context, camera, shade.warmth, share * distance);
  context.globalCompositeOperation = "destination-out";
  paintRaster(context, camera, shade.veil, share * (0.5 + distance / 2));
  context.globalCompositeOperation = "source-over";
}

export function paintRaster(
  context: CanvasRenderingContext2D,
  camera: Camera,
  raster: Raster,
  opacity: number,
): void {
  if (opacity <= 0) return;
  const [{ x, y }, pixels] = [camera.toScreen({ x: 0, y: 0 }), camera.now.scale * 2 ** raster.level];
  context.globalAlpha = opacity;
  context.drawImage(raster.image, x, y, raster.image.width * pixels, raster.image.height * pixels);
}
