/** What is drawn over the thumbnails: a path, and badges. */

import type { Design, MapPlace } from "@moodloop/client";
import type { Box, Camera, Point } from "./camera";
import type { Pictures } from "./pictures";

/** A design on the screen, which can be pointed at. */
export interface Spot {
  design: Design;
  box: Box;
  /** The middle of its own cell. */
  home: Point;
  /** Given while it stands for a square of several cells. */
  count?: number;
}

const CARD_PIXELS = 60;
const HEARTS_APART = 30;
// These lie on photos, which are the same in a light theme and a dark one.
const [INK, LIKE] = ["#1c1b1a", "#d6452f"];

export function homeOf({ column, row }: MapPlace): Point {
  return { x: column + 0.5, y: row + 0.5 };
}

/** Gives each of a path's designs a card that is large enough to see, and clear of the others. */
export function cardsOf(path: MapPlace[], camera: Camera): Spot[] {
  const smallest = Math.min(CARD_PIXELS, camera.width / 9) * Math.min(1, 4 / Math.sqrt(path.length));
  const side = Math.max(smallest, 0.94 * camera.now.scale);
  const cards = path.flatMap((place) => {
    const { x, y } = camera.toScreen(homeOf(place));
    const box = { x: x - side / 2, y: y - side / 2, width: side, height: side };
    return place.design ? { design: place.design, home: homeOf(place), box } : [];
  });
  const room = Math.max(1.3 * smallest, side);
  for (let pass = 0; pass < 12; pass++) {
    cards.forEach(({ box: a }, place) => {
      for (const { box: b } of cards.slice(0, place)) {
        const [right, down] = [a.x - b.x || 0.01, a.y - b.y];
        const push = Math.max(0, room / Math.max(Math.abs(right), Math.abs(down)) - 1) / 2;
        [a.x, a.y, b.x, b.y] = [a.x + right * push, a.y + down * push, b.x - right * push, b.y - down * push];
      }
    });
  }
  return cards;
}

export function paintPath(context: CanvasRenderingContext2D, cards: Spot[], pictures: Pictures): void {
  context.beginPath();
  for (const { box } of cards) context.lineTo(box.x + box.width / 2, box.y + box.height / 2);
  outline(context, 2.5);
  for (const { design, box } of cards) {
    const bitmap = pictures.of(design);
    context.beginPath();
    context.roundRect(box.x, box.y, box.width, box.height, 7);
    context.save();
    context.clip();
    context.fillStyle = "#fff";
    context.fill();
    if (bitmap) context.drawImage(bitmap, box.x, box.y, box.width, box.height);
    context.restore();
    outline(context, 1.5);
  }
  for (const [place, { box }] of cards.entries()) paintBadge(context, box, String(place + 1));
}

/** One heart stands for all that it would cover. */
export function paintLikes(context: CanvasRenderingContext2D, likes: Point[]): void {
  const shown: Point[] = [];
  for (const like of likes) {
    if (shown.every(({ x, y }) => Math.hypot(x - like.x, y - like.y) > HEARTS_APART)) shown.push(like);
  }
  for (const like of shown) paintHeart(context, like);
}

export function paintHeart(context: CanvasRenderingContext2D, { x, y }: Point): void {
  paintDisc(context, { x, y }, LIKE);
  context.beginPath();
  context.arc(x - 2.2, y - 1.2, 2.7, 0.75 * Math.PI, 1.8 * Math.PI);
  context.arc(x + 2.2, y - 1.2, 2.7, 1.2 * Math.PI, 0.25 * Math.PI);
  context.lineTo(x, y + 4.8);
  context.fill();
}

export function paintBadge(context: CanvasRenderingContext2D, point: Point, text: string): void {
  paintDisc(context, point, INK);
  Object.assign(context, { font: "600 11px system-ui", textAlign: "center", textBaseline: "middle" });
  context.fillText(text, point.x, point.y + 0.5);
}

export function paintRing(context: CanvasRenderingContext2D, { x, y, width, height }: Box): void {
  context.beginPath();
  context.roundRect(x - 1, y - 1, width + 2, height + 2, 4);
  outline(context, 2.5);
}

function paintDisc(context: CanvasRenderingContext2D, { x, y }: Point, color: string): void {
  context.beginPath();
  context.arc(x, y, 9.5, 0, 2 * Math.PI);
  Object.assign(context, { fillStyle: color, strokeStyle: "#fff", lineWidth: 1.5 });
  context.fill();
  context.stroke();
  context.fillStyle = "#fff";
}

/** A dark line in a pale one shows on any photo. */
function outline(context: CanvasRenderingContext2D, width: number): void {
  Object.assign(context, { lineJoin: "round", strokeStyle: "#fff", lineWidth: width + 3 });
  context.stroke();
  Object.assign(context, { strokeStyle: INK, lineWidth: width });
  context.stroke();
}
