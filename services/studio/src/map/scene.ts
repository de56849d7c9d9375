/** Paints the map on its canvas, and only while something changes. */

import type { Design, Map as MapInfo, MapPlace } from "@moodloop/client";
import { signal } from "@preact/signals";
import { isLike, type Mark } from "../designs/actions";
import { type Box, Camera, clamp, type Point } from "./camera";
import {
  cardsOf,
  homeOf,
  paintBadge,
  paintHeart,
  paintLikes,
  paintPath,
  paintRing,
  type Spot,
} from "./marks";
import { boxOf, levelAt, Mosaic, SEAMLESS_PIXELS, type Square } from "./mosaic";
import { Pictures } from "./pictures";
import { paintRaster, paintShade, type Raster, type Shade } from "./rasters";

export interface Content {
  map: MapInfo;
  overview?: Raster;
  path: MapPlace[];
  shade?: Shade;
  likes: MapPlace[];
  /** The name of a design to ring. */
  ringed?: string;
  markOf?(design: Design): Mark | undefined;
}

const FADE_MS = 250;

export class Scene {
  readonly camera = new Camera(() => this.repaint());
  readonly pointed = signal<Spot | undefined>(undefined);
  private readonly pictures = new Pictures(() => this.repaint());
  private readonly mosaic = new Mosaic(this.camera, this.pictures, () => this.repaint());
  private readonly resizing = new ResizeObserver(() => this.paint(performance.now()));
  private cards: Spot[] = [];
  private pointer?: Point;
  private shadeShare = 0;
  private overviewShare = 1;
  private requested = 0;
  private paintedAt = 0;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private content: Content,
  ) {
    this.measure();
    this.show(content);
    this.camera.glideTo(this.camera.fitting(this.camera.map));
    this.camera.arrive();
    this.resizing.observe(canvas);
  }

  show(content: Content): void {
    this.content = content;
    const { camera } = this;
    const cells = { x: 0, y: 0, width: content.map.columns, height: content.map.rows };
    // The last squares can reach past the last cells.
    const side = 2 ** levelAt(camera.fitting(cells).scale);
    const whole = (length: number) => Math.ceil(length / side) * side;
    camera.map = { ...cells, width: whole(cells.width), height: whole(cells.height) };
    this.repaint();
  }

  hover(point?: Point): void {
    this.pointer = point;
    this.repaint();
  }

  spotAt(point: Point): Spot | undefined {
    const holds = ({ x, y, width, height }: Box) =>
      point.x >= x && point.x <= x + width && point.y >= y && point.y <= y + height;
    const card = this.cards.findLast(({ box }) => holds(box));
    const square = this.mosaic.squares.find((found) => holds(boxOf(found, this.camera)));
    return card ?? (square && this.spotOf(square));
  }

  close(): void {
    cancelAnimationFrame(this.requested);
    // A request that never ends keeps late arrivals from asking for another.
    this.requested = -1;
    this.resizing.disconnect();
    this.mosaic.close();
    this.pictures.close();
  }

  private repaint(): void {
    this.requested ||= requestAnimationFrame((time) => {
      this.requested = 0;
      this.paint(time);
    });
  }

  private measure(): void {
    const { canvas, camera } = this;
    [camera.width, camera.height] = [Math.max(1, canvas.clientWidth), Math.max(1, canvas.clientHeight)];
    const [width, height] = [
      Math.round(camera.width * devicePixelRatio),
      Math.round(camera.height * devicePixelRatio),
    ];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  }

  private paint(time: number): void {
    const { camera, mosaic, content } = this;
    const context = this.canvas.getContext("2d");
    if (!context) return;
    const elapsed = clamp(time - this.paintedAt, 0, 50);
    const toward = (share: number, isOn: unknown) => clamp(share + ((isOn ? 1 : -1) * elapsed) / FADE_MS);
    this.paintedAt = time;
    this.measure();
    const isMoving = camera.advance(elapsed);
    const level = levelAt(camera.goal.scale);
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, camera.width, camera.height);

    this.cards = cardsOf(content.path, camera);
    for (const { design, box } of this.cards) this.pictures.of(design, box.width);
    // The overview stands in for thumbnails on their way. After that it only hints at what they leave out.
    const isAwaiting = () => mosaic.isBare && camera.now.scale < SEAMLESS_PIXELS;
    this.overviewShare = toward(this.overviewShare, isAwaiting());
    const least = level > 0 ? 0.2 : 0;
    context.imageSmoothingEnabled = false;
    if (content.overview)
      paintRaster(context, camera, content.overview, least + (0.5 - least) * this.overviewShare);
    context.imageSmoothingEnabled = true;
    const isFading = mosaic.paint(context, content.map, elapsed);
    this.shadeShare = content.shade ? toward(this.shadeShare, true) : 0;
    if (content.shade) paintShade(context, camera, content.shade, this.shadeShare);
    else if (this.cards.length) dim(context, camera);
    context.globalAlpha = 1;
    this.paintMarks(context);

    const isBusy =
      isMoving || isFading || this.shadeShare % 1 > 0 || this.overviewShare !== Number(isAwaiting());
    if (isBusy) this.repaint();
    this.canvas.ariaBusy = String(isBusy || !mosaic.isComplete);
  }

  private paintMarks(context: CanvasRenderingContext2D): void {
    const { camera, content } = this;
    const corner = ({ x, y, width }: Box) => ({ x: x + width - 13, y: y + 13 });
    const pointed = this.pointer && this.spotAt(this.pointer);
    const marked = new Set<string | undefined>();
    for (const square of this.mosaic.squares) {
      const [{ design }, mark] = [square, content.markOf?.(square.design)];
      if (design.name === content.ringed) paintRing(context, boxOf(square, camera));
      if (!mark || square.side > 1) continue;
      marked.add(design.name);
      if (isLike(mark)) paintHeart(context, corner(boxOf(square, camera)));
      else paintBadge(context, corner(boxOf(square, camera)), "×");
    }
    const likes = content.likes.filter(({ design }) => !marked.has(design?.name));
    paintLikes(
      context,
      likes.map((like) => camera.toScreen(homeOf(like))),
    );
    if (pointed && !this.cards.includes(pointed)) paintRing(context, pointed.box);
    paintPath(context, this.cards, this.pictures);
    const before = this.pointed.peek();
    if (before?.design !== pointed?.design) this.pointed.value = pointed;
  }

  private spotOf(square: Square): Spot {
    const { design, home, side, count } = square;
    return { design, home, box: boxOf(square, this.camera), count: side > 1 ? count : undefined };
  }
}

/** Lets a path stand out. */
function dim(context: CanvasRenderingContext2D, { width, height }: Camera): void {
  Object.assign(context, { globalCompositeOperation: "destination-out", globalAlpha: 0.45 });
  context.fillRect(0, 0, width, height);
  context.globalCompositeOperation = "source-over";
}
