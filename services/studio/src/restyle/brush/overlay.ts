/** Shows a painting's masks as tints over its design. */

import { contextOf, newCanvas } from "./canvas";
import type { Layer, Painting } from "./painting";

const OUTSIDE = "#2b2a33";
const PROTECTED = "#ffb000";
const PARTS = ["#ff2d8a", "#00b8d9", "#36c95f", "#8a5cff", "#ff6a2b", "#2b6bff", "#b8c400", "#a5673f"];

export const MOST_PARTS = PARTS.length;

export function colorOf(painting: Painting, layer: Layer): string {
  if (layer.kind === "part") return PARTS[painting.parts.value.indexOf(layer)] ?? OUTSIDE;
  return layer.kind === "protected" ? PROTECTED : OUTSIDE;
}

/** Returns what draws the tints on `canvas`, with those of the open layer strongest. */
export function overlayOf(painting: Painting, canvas: HTMLCanvasElement): (open: Layer) => void {
  const [context, tint] = [contextOf(canvas), contextOf(newCanvas(painting))];
  const frame = [0, 0, painting.width, painting.height] as const;

  function lay(mask: CanvasImageSource, color: string, opacity: number, isOutside = false): void {
    tint.globalCompositeOperation = "copy";
    tint.fillStyle = color;
    tint.fillRect(...frame);
    tint.globalCompositeOperation = isOutside ? "destination-out" : "destination-in";
    tint.drawImage(mask, ...frame);
    if (!isOutside) tint.drawImage(painting.object.canvas, ...frame);
    context.globalAlpha = opacity;
    context.drawImage(tint.canvas, 0, 0);
  }

  return (open) => {
    context.clearRect(...frame);
    lay(painting.object.canvas, OUTSIDE, open === painting.object ? 0.62 : 0.3, true);
    if (open === painting.protected && painting.lettering) lay(painting.lettering, PROTECTED, 0.3);
    for (const layer of [...painting.parts.peek(), painting.protected])
      lay(layer.canvas, colorOf(painting, layer), layer === open ? 0.6 : 0.25);
  };
}
