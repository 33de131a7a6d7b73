import { humanise } from "../ui/format";
import type { Point, Size } from "./camera";
import type { Palette } from "./palette";
import { type Circle, distance, type Line, middleOf } from "./shapes";

const FACE = "Inter Variable, system-ui, sans-serif";
const HEIGHT = 16;
const LONGEST = 22;
/** A picture that is seen from far off has few names, so that its shape still shows. */
const mostNames = (zoom: number) => (zoom < 0.3 ? 40 : 200);

const shortened = (text: string) => (text.length > LONGEST ? `${[...text].slice(0, LONGEST - 1).join("")}…` : text);

export const isInView = ({ x, y }: Point, { width, height }: Size) => x > 0 && x < width && y > 0 && y < height;

function write(context: CanvasRenderingContext2D, text: string, x: number, y: number) {
  context.strokeText(text, x, y);
  context.fillText(text, x, y);
}

function setType(context: CanvasRenderingContext2D, pixels: number, fillStyle: string, strokeStyle: string) {
  const font = `${pixels}px ${FACE}`;
  Object.assign(context, { font, fillStyle, strokeStyle, lineWidth: 4, lineJoin: "round", textAlign: "center" });
}

/** Names these circles in turn, leaving out a name that would cover an earlier one. */
export function labelCircles(context: CanvasRenderingContext2D, ranked: Circle[], zoom: number, palette: Palette) {
  setType(context, zoom < 0.8 ? 12 : 14, palette.ink, palette.paper);
  const taken: (Point & { half: number })[] = [];
  for (const { node, x, y: middle, radius } of ranked) {
    const y = middle + radius + HEIGHT - 2;
    const isFree = (half: number) =>
      taken.every((other) => Math.abs(other.y - y) > HEIGHT || Math.abs(other.x - x) > other.half + half);
    if (!isFree(0)) continue;
    const name = shortened(node.name);
    const half = context.measureText(name).width / 2 + 4;
    if (!isFree(half)) continue;
    write(context, name, x, y);
    if (taken.push({ x, y, half }) === mostNames(zoom)) return;
  }
}

/** Writes each line's relation along it, where it is long enough. */
export function labelLines(context: CanvasRenderingContext2D, lines: Line[], palette: Palette) {
  setType(context, 11, palette.muted, palette.paper);
  for (const line of lines) {
    const { from, to } = line;
    const text = shortened(humanise(line.edge.relation).toLowerCase());
    if (context.measureText(text).width > distance(from, to) - from.radius - to.radius) continue;
    const { x, y } = middleOf(line);
    context.save();
    context.translate(x, y);
    context.rotate(Math.atan((to.y - from.y) / (to.x - from.x)));
    write(context, text, 0, 4);
    context.restore();
  }
}
