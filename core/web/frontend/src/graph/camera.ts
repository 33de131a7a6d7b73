export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** The point of the picture that is in the middle of the canvas, and how many pixels a unit of it takes. */
export interface Camera extends Point {
  zoom: number;
}

const MARGIN = 56;
const CLOSEST_FIT = 1.15;
const clampZoom = (zoom: number) => Math.max(0.02, Math.min(3, zoom));

export const toScreen = ({ x, y }: Point, camera: Camera, { width, height }: Size) => ({
  x: (x - camera.x) * camera.zoom + width / 2,
  y: (y - camera.y) * camera.zoom + height / 2,
});

/** Gives the camera that has all these points in view. */
export function fitted(points: Point[], { width, height }: Size): Camera {
  if (!points.length) return { x: 0, y: 0, zoom: 1 };
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const zoom = Math.min((width - 2 * MARGIN) / (right - left), (height - 2 * MARGIN) / (bottom - top), CLOSEST_FIT);
  return { x: (left + right) / 2, y: (top + bottom) / 2, zoom: clampZoom(zoom) };
}

/** Moves the picture by so many pixels. */
export const panned = ({ x, y, zoom }: Camera, by: Point) => ({ x: x - by.x / zoom, y: y - by.y / zoom, zoom });

/** Zooms, keeping still what lies `offset` pixels from the middle. */
export function zoomed(camera: Camera, factor: number, offset: Point) {
  const atOffset = panned(camera, { x: -offset.x, y: -offset.y });
  return panned({ ...atOffset, zoom: clampZoom(camera.zoom * factor) }, offset);
}
