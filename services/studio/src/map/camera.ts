/** What part of the map is in view. Places on the map are in cells, and places on the screen in CSS pixels. */

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

/** The middle of the screen, and the pixels to a cell. */
export interface View extends Point {
  scale: number;
}

const NIMBLE_MS = 70;
const GLIDING_MS = 190;
const LARGEST_FITTED = 150;

export class Camera {
  now: View = { x: 0, y: 0, scale: 1 };
  /** Where it is heading. */
  goal = this.now;
  width = 1;
  height = 1;
  map: Box = { x: 0, y: 0, width: 1, height: 1 };
  private easeMs = NIMBLE_MS;

  constructor(private readonly onChange: () => void) {}

  toScreen({ x, y }: Point): Point {
    const { now } = this;
    return { x: (x - now.x) * now.scale + this.width / 2, y: (y - now.y) * now.scale + this.height / 2 };
  }

  toMap({ x, y }: Point, view = this.now): Point {
    return { x: view.x + (x - this.width / 2) / view.scale, y: view.y + (y - this.height / 2) / view.scale };
  }

  seen(view: View): Box {
    const [width, height] = [this.width / view.scale, this.height / view.scale];
    return { x: view.x - width / 2, y: view.y - height / 2, width, height };
  }

  fitting({ x, y, width, height }: Box, margin = 28): View {
    const scale = Math.min((this.width - 2 * margin) / width, (this.height - 2 * margin) / height);
    return { x: x + width / 2, y: y + height / 2, scale: clamp(scale, 0.01, LARGEST_FITTED) };
  }

  glideTo(view: View): void {
    this.aim(view, GLIDING_MS);
  }

  pan(right: number, down: number, easeMs = GLIDING_MS): void {
    const { x, y, scale } = this.goal;
    this.aim({ x: x + right / scale, y: y + down / scale, scale }, easeMs);
  }

  /** The place under `around` stays there. */
  zoom(factor: number, around: Point = { x: this.width / 2, y: this.height / 2 }): void {
    const [held, scale] = [this.toMap(around, this.goal), this.allowed(this.goal.scale * factor)];
    const share = this.goal.scale / scale;
    const [x, y] = [held.x + (this.goal.x - held.x) * share, held.y + (this.goal.y - held.y) * share];
    this.aim({ x, y, scale }, NIMBLE_MS);
  }

  arrive(): void {
    this.now = this.goal;
  }

  halt(): void {
    this.goal = this.now;
  }

  /** Moves on by one frame, and returns whether there is further to go. */
  advance(elapsedMs: number): boolean {
    const { now, goal } = this;
    const [zoom, pixels] = [goal.scale / now.scale, Math.hypot(goal.x - now.x, goal.y - now.y) * goal.scale];
    const isThere = Math.abs(zoom - 1) < 0.001 && pixels < 0.3;
    if (isThere || prefersStill.matches) {
      this.arrive();
      return false;
    }
    const eased = 1 - Math.exp(-elapsedMs / this.easeMs);
    // The middle moves in step with the width in view, which keeps one place still throughout a zoom.
    const share = Math.abs(zoom - 1) < 1e-6 ? eased : (zoom ** -eased - 1) / (1 / zoom - 1);
    const [x, y] = [now.x + (goal.x - now.x) * share, now.y + (goal.y - now.y) * share];
    this.now = { x, y, scale: now.scale * zoom ** eased };
    return true;
  }

  private aim({ x, y, scale }: View, easeMs: number): void {
    const { width, height } = this.map;
    this.goal = { x: clamp(x, 0, width), y: clamp(y, 0, height), scale: this.allowed(scale) };
    this.easeMs = easeMs;
    this.onChange();
  }

  private allowed(scale: number): number {
    return clamp(scale, 0.7 * this.fitting(this.map).scale, 0.9 * Math.min(this.width, this.height));
  }
}

const prefersStill = matchMedia("(prefers-reduced-motion: reduce)");

export function clamp(value: number, lowest = 0, highest = 1): number {
  return Math.min(Math.max(value, lowest), highest);
}
