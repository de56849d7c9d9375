/** A design's masks while they are being painted. Each is a canvas that is opaque where it is marked. */

import type { Design } from "@moodloop/client";
import { signal } from "@preact/signals";
import { api } from "../../api";
import { bitmapOf, contextOf, line, newCanvas, type Point } from "./canvas";

export interface Layer {
  kind: "object" | "protected" | "part";
  name: string;
  canvas: HTMLCanvasElement;
  /** What it was before any stroke, and the upload that holds that, if one does. */
  base?: ImageBitmap;
  saved?: string;
}

interface Change {
  layer: Layer;
  draw(context: CanvasRenderingContext2D): void;
  /** Whether it leaves the layer to moodloop again. */
  resets?: boolean;
}

/** A small image is painted larger than it is, so that strokes have smooth edges. */
const SIDE = 1024;

export class Painting {
  readonly parts = signal<Layer[]>([]);
  /** Undo draws the rest again, which costs less than a copy of the mask for each stroke. */
  readonly changes = signal<Change[]>([]);
  /** Counts everything that should be seen, also in the middle of a stroke. */
  readonly revision = signal(0);
  readonly width: number;
  readonly height: number;
  readonly object: Layer;
  readonly protected: Layer;
  lettering?: ImageBitmap;

  static async open(design: Design): Promise<Painting> {
    const found = await api.styles.findRegions({ image: { design: design.name } });
    const painting = new Painting(design, found.width, found.height);
    const { objectMask, protectedMask, parts = [] } = design.regions ?? {};
    painting.lettering = await bitmapOf(found.letteringMask);
    await painting.load(painting.object, found.objectMask, objectMask);
    await painting.load(painting.protected, found.protectedMask, protectedMask);
    for (const { name, mask } of found.parts)
      await painting.load(painting.addPart(name), mask, parts.find((part) => part.name === name)?.mask);
    return painting;
  }

  private constructor(
    private readonly design: Design,
    width: number,
    height: number,
  ) {
    const scale = SIDE / Math.max(width, height);
    [this.width, this.height] = [Math.ceil(width * scale), Math.ceil(height * scale)];
    this.object = this.newLayer("object", "Object");
    this.protected = this.newLayer("protected", "Protected");
  }

  addPart(name: string): Layer {
    const part = this.parts.peek().find((known) => known.name === name) ?? this.newLayer("part", name);
    this.parts.value = [...new Set([...this.parts.peek(), part])];
    return part;
  }

  /** Begins a stroke, and returns what carries it on. */
  stroke(layer: Layer, from: Point, size: number, erases: boolean): (to: Point) => void {
    const points = [from];
    this.apply({ layer, draw: (context) => line(context, points, size, erases) });
    return (to) => {
      points.push(to);
      line(contextOf(layer.canvas), points.slice(-2), size, erases);
      this.revision.value++;
    };
  }

  /** Empties a layer, or for the object goes back to the outline that moodloop finds. */
  async reset(layer: Layer): Promise<void> {
    const request = { image: { design: this.design.name }, ignoreSaved: true };
    const found =
      layer === this.object ? await bitmapOf((await api.styles.findRegions(request)).objectMask) : undefined;
    this.apply({ layer, resets: true, draw: (context) => this.fill(context, found) });
  }

  undo(): void {
    const layer = this.changes.peek().at(-1)?.layer;
    if (!layer) return;
    this.changes.value = this.changes.peek().slice(0, -1);
    const context = contextOf(layer.canvas);
    this.fill(context, layer.base);
    for (const change of this.changesOf(layer)) change.draw(context);
    this.revision.value++;
  }

  /** A part that marks nothing is dropped. */
  async save(): Promise<void> {
    const [objectMask, protectedMask, ...masks] = await Promise.all(
      [this.object, this.protected, ...this.parts.peek()].map((layer) => this.upload(layer)),
    );
    const parts = this.parts
      .peek()
      .flatMap(({ name }, place) => (masks[place] ? { name, mask: masks[place] } : []));
    await api.catalogs.setRegions({ name: this.design.name, regions: { objectMask, protectedMask, parts } });
  }

  private async upload(layer: Layer): Promise<string | undefined> {
    const last = this.changesOf(layer).at(-1);
    if (!last) return layer.saved;
    if (last.resets) return undefined;
    const { data } = contextOf(layer.canvas).getImageData(0, 0, this.width, this.height);
    if (!data.some((level, index) => index % 4 === 3 && level > 127)) {
      if (layer === this.object) throw new Error("The object is all erased. Paint some of it back, or undo.");
      return undefined;
    }
    const file = await new Promise<Blob | null>((done) => layer.canvas.toBlob(done));
    if (!file)
      throw new Error("The browser would not read the brush's strokes. Allow this page to read its canvas.");
    return api.upload(file);
  }

  private changesOf(layer: Layer): Change[] {
    return this.changes.peek().filter((change) => change.layer === layer);
  }

  private apply(change: Change): void {
    change.draw(contextOf(change.layer.canvas));
    this.changes.value = [...this.changes.peek(), change];
    this.revision.value++;
  }

  private async load(layer: Layer, png: Uint8Array, saved?: string): Promise<void> {
    Object.assign(layer, { base: await bitmapOf(png), saved });
    this.fill(contextOf(layer.canvas), layer.base);
  }

  private fill(context: CanvasRenderingContext2D, mask?: ImageBitmap): void {
    context.globalCompositeOperation = "source-over";
    context.clearRect(0, 0, this.width, this.height);
    if (mask) context.drawImage(mask, 0, 0, this.width, this.height);
  }

  private newLayer(kind: Layer["kind"], name: string): Layer {
    return { kind, name, canvas: newCanvas(this) };
  }
}
