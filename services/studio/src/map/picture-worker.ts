/** Fetches, decodes and squares thumbnails, away from the thread that draws. */

/** Without a URL, it cancels the order with that id. */
export interface Order {
  id: number;
  url?: string;
  side?: number;
}

export interface Delivery {
  id: number;
  bitmap?: ImageBitmap;
}

/** Keeps tightly cropped objects from touching. */
const INSET = 0.9;
const SAME_LEVELS = 8;
const PAPER = "#f6f5f2";

const orders = new Map<number, AbortController>();
const corners = new OffscreenCanvas(2, 2).getContext("2d", { willReadFrequently: true });

addEventListener("message", async ({ data: { id, url, side } }: MessageEvent<Order>) => {
  if (!url || !side) return orders.get(id)?.abort();
  const controller = new AbortController();
  orders.set(id, controller);
  const bitmap = await squared(url, side, controller.signal).catch(() => undefined);
  orders.delete(id);
  postMessage({ id, bitmap } satisfies Delivery, { transfer: bitmap ? [bitmap] : [] });
});

async function squared(url: string, largest: number, signal: AbortSignal): Promise<ImageBitmap> {
  const image = await createImageBitmap(await (await fetch(url, { signal })).blob());
  const longer = Math.max(image.width, image.height);
  const side = Math.min(largest, 2 * longer);
  const canvas = new OffscreenCanvas(side, side);
  const context = canvas.getContext("2d", { alpha: false, willReadFrequently: true });
  if (!context) throw new Error("There is no canvas.");
  const scale = (paintGround(context, image, side) ? INSET * side : side) / longer;
  const [width, height] = [scale * image.width, scale * image.height];
  context.imageSmoothingQuality = "high";
  context.drawImage(image, (side - width) / 2, (side - height) / 2, width, height);
  image.close();
  return canvas.transferToImageBitmap();
}

/** Runs the photo's ground on to the edges, so that neighbors join without a seam. Returns whether it is plain. */
function paintGround(context: OffscreenCanvasRenderingContext2D, image: ImageBitmap, side: number): boolean {
  if (!corners) return false;
  corners.fillStyle = PAPER;
  corners.fillRect(0, 0, 2, 2);
  for (const x of [0, 1]) {
    for (const y of [0, 1])
      corners.drawImage(image, x * (image.width - 1), y * (image.height - 1), 1, 1, x, y, 1, 1);
  }
  context.drawImage(corners.canvas, -side / 2, -side / 2, 2 * side, 2 * side);
  const { data } = corners.getImageData(0, 0, 2, 2);
  return data.every((level, at) => Math.abs(level - (data[at % 4] ?? 0)) <= SAME_LEVELS);
}
