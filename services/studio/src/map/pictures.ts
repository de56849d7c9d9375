/** Square pictures of designs, each no larger than it is drawn. */

import type { Design } from "@moodloop/client";
import { Loader } from "./loader";
import type { Delivery, Order } from "./picture-worker";

const SIDES = [72, 128, 192, 512, 1280];
const LIMITS = {
  // A browser opens six connections to a host, and the map's regions need some.
  atOnce: 5,
  budget: 160_000_000,
  costOf: ({ width, height }: ImageBitmap) => 4 * width * height,
  release: (bitmap: ImageBitmap) => bitmap.close(),
};

export class Pictures extends Loader<ImageBitmap> {
  private readonly worker = new Worker(new URL("./picture-worker.ts", import.meta.url), { type: "module" });
  private readonly awaited = new Map<number, (bitmap?: ImageBitmap) => void>();
  private lastId = 0;

  constructor(onChange: () => void) {
    super(LIMITS, onChange);
    this.worker.onmessage = ({ data: { id, bitmap } }: MessageEvent<Delivery>) => {
      this.awaited.get(id)?.(bitmap);
      this.awaited.delete(id);
    };
  }

  /** Returns the best that is here. Given the `pixels` that it is to fill, it fetches one that is sharp. */
  of({ image }: Design, pixels?: number): ImageBitmap | undefined {
    if (!image) return undefined;
    const side = pixels && (SIDES.find((size) => size >= 0.85 * pixels * devicePixelRatio) ?? 1280);
    if (side) {
      const url = side <= 192 ? image.smallUrl : side <= 512 ? image.mediumUrl : image.largeUrl;
      const sharp = this.get(side + image.sha256, (signal) => this.order(url, side, signal));
      if (sharp) return sharp;
    }
    for (const size of SIDES) {
      const other = this.get(size + image.sha256);
      if (other) return other;
    }
    return undefined;
  }

  override close(): void {
    super.close();
    this.worker.terminate();
  }

  private order(url: string, side: number, signal: AbortSignal): Promise<ImageBitmap> {
    const id = ++this.lastId;
    // The page may fetch only from its own origin, which can be another name for the gateway than the URL's.
    this.worker.postMessage({ id, url: url.slice(url.lastIndexOf("/images/")), side } satisfies Order);
    signal.onabort = () => this.worker.postMessage({ id } satisfies Order);
    return new Promise((resolve, reject) =>
      this.awaited.set(id, (bitmap) => (bitmap ? resolve(bitmap) : reject())),
    );
  }
}
