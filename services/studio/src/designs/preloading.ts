import type { Design } from "@moodloop/client";
import { type Backdrop, backdropOf } from "./backdrop";

const PATIENCE_MS = 8000;

const backdrops = new Map<string | undefined, Backdrop>();

export function knownBackdrop(design: Design): Backdrop | undefined {
  return backdrops.get(design.image?.sha256);
}

export function learnBackdrop(design: Design, image: HTMLImageElement): Backdrop {
  const backdrop = knownBackdrop(design) ?? backdropOf(image);
  backdrops.set(design.image?.sha256, backdrop);
  return backdrop;
}

export async function decode(url = ""): Promise<HTMLImageElement> {
  const image = Object.assign(new Image(), { crossOrigin: "anonymous", src: url });
  await image.decode();
  return image;
}

/** Decodes a grid's images, so that it can appear whole. A broken or slow one does not hold up the rest. */
export async function preload(designs: Design[]): Promise<void> {
  const decoding = designs.map(async (design) =>
    learnBackdrop(design, await decode(design.image?.mediumUrl)),
  );
  await Promise.race([
    Promise.allSettled(decoding),
    new Promise((resume) => setTimeout(resume, PATIENCE_MS)),
  ]);
}
