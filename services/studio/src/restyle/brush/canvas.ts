export type Point = [x: number, y: number];

export function newCanvas({ width, height }: { width: number; height: number }): HTMLCanvasElement {
  return Object.assign(document.createElement("canvas"), { width, height });
}

export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("The browser has no memory left to draw with. Close some tabs.");
  return context;
}

export function bitmapOf(png: Uint8Array): Promise<ImageBitmap> {
  return createImageBitmap(new Blob([png.slice()]));
}

export function line(
  context: CanvasRenderingContext2D,
  points: Point[],
  size: number,
  erases: boolean,
): void {
  context.globalCompositeOperation = erases ? "destination-out" : "source-over";
  Object.assign(context, { lineWidth: size, lineCap: "round", lineJoin: "round", strokeStyle: "#fff" });
  const [x, y] = points[0] ?? [0, 0];
  context.beginPath();
  // A line of no length would leave no dab.
  context.moveTo(x + 0.01, y);
  for (const point of points) context.lineTo(...point);
  context.stroke();
}
