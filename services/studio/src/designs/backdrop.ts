/** Chooses what lies behind an image, so that a photo's own ground runs on to the edges of its tile. */

export interface Backdrop {
  /** Missing for a picture with no plain ground, which is matted like a print. */
  color?: string;
  /** The room to add around the image, as a share of the tile. */
  inset: number;
}

type Pixel = [red: number, green: number, blue: number, alpha: number];

export const MATTED: Backdrop = { inset: 0.06 };

const SIDE = 64;
const MARGIN = 0.08;
const SAME_LEVELS = 5;
const OBJECT_LEVELS = 24;
const PLAIN_SHARE = 0.8;
const PALE_LEVEL = 225;

export function backdropOf(image: HTMLImageElement): Backdrop {
  const pixels = sample(image);
  if (!pixels) return MATTED;
  const border = pixels.filter((_, index) => depthOf(index) === 0);
  const ground = medianOf(border);
  if (ground[3] < 128) {
    const object = medianOf(pixels.filter((pixel) => pixel[3] >= 128));
    const isPale = Math.min(...object) > PALE_LEVEL;
    return { color: isPale ? "#b9b7b2" : "#f6f5f2", inset: insetFor(pixels, ground) };
  }
  const plain = border.filter((pixel) => distance(pixel, ground) <= SAME_LEVELS);
  if (plain.length < PLAIN_SHARE * border.length) return MATTED;
  return { color: `rgb(${ground.slice(0, 3).join(" ")})`, inset: insetFor(pixels, ground) };
}

/** Gives a tightly cropped photo the margin that it lacks. */
function insetFor(pixels: Pixel[], ground: Pixel): number {
  const depths = pixels.flatMap((pixel, index) =>
    distance(pixel, ground) > OBJECT_LEVELS ? depthOf(index) : [],
  );
  return Math.max(0, MARGIN - Math.min(...depths) / SIDE);
}

function sample(image: HTMLImageElement): Pixel[] | undefined {
  const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) return undefined;
  try {
    context.drawImage(image, 0, 0, SIDE, SIDE);
    const { data } = context.getImageData(0, 0, SIDE, SIDE);
    return Array.from(
      { length: SIDE * SIDE },
      (_, index) => [...data.subarray(4 * index, 4 * index + 4)] as Pixel,
    );
  } catch {
    // A browser that guards against fingerprinting can refuse to read a canvas.
    return undefined;
  }
}

function depthOf(index: number): number {
  const [x, y] = [index % SIDE, Math.floor(index / SIDE)];
  return Math.min(x, y, SIDE - 1 - x, SIDE - 1 - y);
}

function medianOf(pixels: Pixel[]): Pixel {
  const median = (channel: 0 | 1 | 2 | 3) =>
    Uint8Array.from(pixels, (pixel) => pixel[channel]).sort()[pixels.length >> 1] ?? 0;
  return [median(0), median(1), median(2), median(3)];
}

function distance(a: Pixel, b: Pixel): number {
  return Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]), Math.abs(a[2] - b[2]), Math.abs(a[3] - b[3]));
}
