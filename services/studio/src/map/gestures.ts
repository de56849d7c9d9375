/** Turns the wheel, a drag, a pinch and the keys into moves of the camera. */

import { type Camera, clamp, type Point } from "./camera";

export interface Pointing {
  /** Without a point, nothing is pointed at. */
  hover(point?: Point): void;
  press(point: Point): void;
  openMenu(point: Point): void;
}

const DRAG_PIXELS = 5;
const COASTING_MS = 190;
const KEY_PIXELS = 140;

export function listen(element: HTMLElement, camera: Camera, pointing: Pointing, signal: AbortSignal): void {
  const fingers = new Map<number, Point>();
  let traveled = 0;
  let speed = { x: 0, y: 0, at: 0 };

  const on = <K extends keyof HTMLElementEventMap>(
    type: K,
    handle: (event: HTMLElementEventMap[K]) => void,
  ) => element.addEventListener(type, handle, { signal, passive: false });

  on("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a trackpad arrives as small turns of the wheel with Ctrl held.
    camera.zoom(Math.exp(clamp(-pixels * (event.ctrlKey ? 0.012 : 0.003), -0.6, 0.6)), pointOf(event));
  });

  on("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    traveled = fingers.size ? Infinity : 0;
    fingers.set(event.pointerId, pointOf(event));
    speed = { x: 0, y: 0, at: event.timeStamp };
    camera.halt();
  });

  on("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return pointing.hover(pointOf(event));
    const before = grip(fingers);
    const after = grip(fingers.set(event.pointerId, pointOf(event)));
    const [right, down] = [before.x - after.x, before.y - after.y];
    traveled += Math.hypot(right, down);
    if (traveled > DRAG_PIXELS) pointing.hover();
    camera.pan(right, down);
    if (before.span && after.span) camera.zoom(after.span / before.span, after);
    camera.arrive();
    const elapsed = Math.max(event.timeStamp - speed.at, 4);
    speed = { x: (speed.x + right / elapsed) / 2, y: (speed.y + down / elapsed) / 2, at: event.timeStamp };
  });

  on("pointerup", (event) => {
    if (!fingers.delete(event.pointerId) || fingers.size) return;
    const isFlick = traveled > DRAG_PIXELS && traveled < Infinity && event.timeStamp - speed.at < 50;
    if (isFlick) camera.pan(speed.x * COASTING_MS, speed.y * COASTING_MS, COASTING_MS);
  });
  on("click", (event) => traveled <= DRAG_PIXELS && pointing.press(pointOf(event)));
  on("pointercancel", (event) => fingers.delete(event.pointerId));
  on("pointerleave", () => pointing.hover());
  on("contextmenu", (event) => {
    event.preventDefault();
    fingers.clear();
    pointing.openMenu(pointOf(event));
  });

  on("keydown", (event) => {
    const middle = { x: camera.width / 2, y: camera.height / 2 };
    // Once each design has a square of its own, an arrow goes from one to the next.
    const step = camera.goal.scale > KEY_PIXELS / 2 && !event.shiftKey ? camera.goal.scale : KEY_PIXELS;
    const act = {
      ArrowLeft: () => camera.pan(-step, 0, 90),
      ArrowRight: () => camera.pan(step, 0, 90),
      ArrowUp: () => camera.pan(0, -step, 90),
      ArrowDown: () => camera.pan(0, step, 90),
      "+": () => camera.zoom(2),
      "=": () => camera.zoom(2),
      "-": () => camera.zoom(0.5),
      "0": () => camera.glideTo(camera.fitting(camera.map)),
      Enter: () => pointing.press(middle),
    }[event.key];
    if (!act || event.metaKey || event.ctrlKey || event.altKey) return;
    event.preventDefault();
    pointing.hover(middle);
    act();
  });
}

function pointOf({ offsetX, offsetY }: MouseEvent): Point {
  return { x: offsetX, y: offsetY };
}

function grip(fingers: Map<number, Point>): Point & { span: number } {
  const [first = { x: 0, y: 0 }, second = first] = fingers.values();
  const span = Math.hypot(first.x - second.x, first.y - second.y);
  return { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2, span };
}
