/** The circles and lines of a graph in the canvas's pixels, which serve both to paint it and to tell what is clicked. */

import type { Graph } from "../api/types";
import { type Camera, type Point, type Size, toScreen } from "./camera";
import { diameter, type Positions } from "./layout";

export interface Circle extends Point {
  node: Graph["nodes"][number];
  radius: number;
  degree: number;
}

/** An edge, as a quadratic curve. It is straight unless another joins the same two nodes. */
export interface Line {
  edge: Graph["edges"][number];
  from: Circle;
  to: Circle;
  bend: Point;
  isCurved: boolean;
}

export interface Shapes {
  circles: Circle[];
  lines: Line[];
}

const LEAST_RADIUS = 2;
const BEND = 44;
/** How many pixels a click may miss by. */
const REACH = 6;

export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

export function shapesOf(graph: Graph, places: Positions, camera: Camera, size: Size): Shapes {
  const circles = new Map<string, Circle>();
  for (const node of graph.nodes) {
    const { x, y } = toScreen(places.get(node.id) ?? camera, camera, size);
    const radius = Math.max(LEAST_RADIUS, (diameter(node.scenes) * camera.zoom) / 2);
    circles.set(node.id, { node, x, y, radius, degree: 0 });
  }
  const joined = new Map<string, number>();
  const lines: Line[] = [];
  for (const edge of graph.edges) {
    const [from, to] = [circles.get(edge.source), circles.get(edge.target)];
    if (!from || !to || from === to) continue;
    from.degree++;
    to.degree++;
    const [a, b] = edge.source < edge.target ? [from, to] : [to, from];
    const earlier = joined.get(a.node.id + b.node.id) ?? 0;
    joined.set(a.node.id + b.node.id, earlier + 1);
    const aside = ((-1) ** earlier * Math.ceil(earlier / 2) * BEND * camera.zoom) / (distance(a, b) || 1);
    const bend = { x: (a.x + b.x) / 2 + aside * (b.y - a.y), y: (a.y + b.y) / 2 - aside * (b.x - a.x) };
    lines.push({ edge, from, to, bend, isCurved: earlier > 0 });
  }
  return { circles: [...circles.values()], lines };
}

export function middleOf({ from, to, bend }: Line): Point {
  return { x: (from.x + to.x) / 4 + bend.x / 2, y: (from.y + to.y) / 4 + bend.y / 2 };
}

/** Finds the circle at a point, or the nearest within reach. */
export const circleAt = ({ circles }: Shapes, point: Point) =>
  nearest(circles, (circle) => distance(circle, point) - circle.radius);

/** Finds the line at a point, taking a curve as its two halves. */
export const lineAt = ({ lines }: Shapes, point: Point) =>
  nearest(lines, (line) => Math.min(...[line.from, line.to].map((end) => fromSegment(point, end, middleOf(line)))));

function nearest<T>(shapes: T[], gapTo: (shape: T) => number) {
  let [found, least] = [undefined as T | undefined, REACH];
  for (const shape of shapes) {
    const gap = gapTo(shape);
    if (gap < least) [found, least] = [shape, gap];
  }
  return found;
}

function fromSegment(point: Point, a: Point, b: Point) {
  const [x, y] = [b.x - a.x, b.y - a.y];
  const along = Math.max(0, Math.min(1, ((point.x - a.x) * x + (point.y - a.y) * y) / (x * x + y * y || 1)));
  return distance(point, { x: a.x + along * x, y: a.y + along * y });
}
