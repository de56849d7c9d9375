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

/** Decodes a grid's images, so that it can appear whole. A broken or slow one does not hold up the rest. */
export async function preload(designs: Design[]): Promise<void> {
  const decoding = designs.map(async (design) => {
    const image = new Image();
    image.crossOrigin = "anonymous";
    image.src = design.image?.mediumUrl ?? "";
    await image.decode();
    learnBackdrop(design, image);
  });
  await Promise.race([
    Promise.allSettled(decoding),
    new Promise((resume) => setTimeout(resume, PATIENCE_MS)),
  ]);
}
