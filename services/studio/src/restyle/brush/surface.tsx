import type { Design } from "@moodloop/client";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Point } from "./canvas";
import { overlayOf } from "./overlay";
import type { Layer, Painting } from "./painting";

interface Props {
  design: Design;
  painting: Painting;
  layer: Layer;
  size: number;
  erases: boolean;
}

const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** A pen's other end. */
const ERASER_BUTTON = 5;

/** The design, to be painted on by mouse, pen, finger or keys. */
export function Surface({ design, painting, layer, size, erases }: Props) {
  const { width, height } = painting;
  const canvas = useRef<HTMLCanvasElement>(null);
  const [tip, setTip] = useState<Point>([width / 2, height / 2]);
  const stroke = useRef<{ by: number | "keys"; extend(to: Point): void }>();

  useEffect(() => {
    if (!canvas.current) return;
    const draw = overlayOf(painting, canvas.current);
    let frame = 0;
    const stop = painting.revision.subscribe(() => {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(() => draw(layer));
    });
    return () => {
      stop();
      cancelAnimationFrame(frame);
    };
  }, [painting, layer]);

  function pointOf({ clientX, clientY }: PointerEvent): Point {
    const box = canvas.current?.getBoundingClientRect() ?? new DOMRect(0, 0, 1, 1);
    return [((clientX - box.left) / box.width) * width, ((clientY - box.top) / box.height) * height];
  }

  function onPointerDown(event: PointerEvent): void {
    // A palm that lands beside the pen must not paint.
    if (typeof stroke.current?.by === "number" || ![0, ERASER_BUTTON].includes(event.button)) return;
    canvas.current?.setPointerCapture(event.pointerId);
    setTip(pointOf(event));
    const extend = painting.stroke(layer, pointOf(event), size, erases || event.button === ERASER_BUTTON);
    stroke.current = { by: event.pointerId, extend };
  }

  function onPointerMove(event: PointerEvent): void {
    setTip(pointOf(event));
    if (stroke.current?.by !== event.pointerId) return;
    for (const each of [...(event.getCoalescedEvents?.() ?? []), event]) stroke.current.extend(pointOf(each));
  }

  function lift(by: number | "keys"): void {
    if (stroke.current?.by === by) stroke.current = undefined;
  }

  function onKeyDown(event: KeyboardEvent): void {
    const [across, down] = ARROWS[event.key] ?? [0, 0];
    if (!across && !down && event.key !== " ") return;
    event.preventDefault();
    const within = (at: number, end: number) => Math.min(Math.max(at, 0), end);
    const to: Point = [
      within(tip[0] + (across * size) / 2, width),
      within(tip[1] + (down * size) / 2, height),
    ];
    if (event.key === " ")
      stroke.current ??= { by: "keys", extend: painting.stroke(layer, tip, size, erases) };
    if (stroke.current?.by === "keys") stroke.current.extend(to);
    setTip(to);
  }

  const across = (length: number) => `${(100 * length) / width}%`;
  return (
    <div class="surface">
      <div style={{ "--ratio": width / height }}>
        <img alt="" src={design.image?.largeUrl} draggable={false} />
        <canvas
          ref={canvas}
          width={width}
          height={height}
          tabIndex={0}
          aria-label="Paint here. The arrows move the brush, and it paints while Space is held."
          onPointerDown={onPointerDown}
          onPointerMove={onPointerMove}
          onPointerUp={({ pointerId }) => lift(pointerId)}
          onPointerCancel={({ pointerId }) => lift(pointerId)}
          onKeyDown={onKeyDown}
          onKeyUp={({ key }) => key === " " && lift("keys")}
          onBlur={() => lift("keys")}
        />
        <i style={{ left: across(tip[0]), top: `${(100 * tip[1]) / height}%`, width: across(size) }} />
      </div>
    </div>
  );
}
