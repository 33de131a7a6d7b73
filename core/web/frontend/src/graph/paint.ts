import type { Size } from "./camera";
import { SHARES_SCENES } from "./filter";
import { isInView, labelCircles, labelLines } from "./labels";
import type { Palette } from "./palette";
import type { Circle, Line, Shapes } from "./shapes";

/** With more lines than this in view, they are hairlines with no arrows or labels: clearer, and far quicker to draw. */
const MOST_DETAILED = 300;

interface Look {
  size: Size;
  zoom: number;
  palette: Palette;
  /** The id of a node or an edge. */
  chosen: string | null;
}

/** Paints a graph, with what is chosen on top. */
export function paintGraph(context: CanvasRenderingContext2D, shapes: Shapes, { size, zoom, palette, chosen }: Look) {
  const crosses = ({ from, to }: Line) =>
    Math.max(from.x, to.x) > 0 &&
    Math.max(from.y, to.y) > 0 &&
    Math.min(from.x, to.x) < size.width &&
    Math.min(from.y, to.y) < size.height;
  const lines = shapes.lines.filter(crosses);
  const near = lines.filter(({ edge }) => edge.id === chosen || edge.source === chosen || edge.target === chosen);
  const isDetailed = lines.length <= MOST_DETAILED;
  const isFact = ({ edge }: Line) => edge.relation !== SHARES_SCENES;

  const company = lines.filter((line) => !isFact(line));
  strokeLines(context, company, palette["rule-strong"], isDetailed ? 1.2 : 0.5);
  strokeLines(context, lines.filter(isFact), palette[isDetailed ? "muted" : "rule-strong"], isDetailed ? 1.6 : 0.5);
  strokeLines(context, near, palette.accent, near[0]?.edge.id === chosen ? 4 : 1.6);
  const told = zoom < 0.5 ? [] : (isDetailed ? lines : near).filter(isFact);
  for (const line of told) fillArrow(context, line, near.includes(line) ? palette.accent : palette.muted);

  const circles = shapes.circles.filter((circle) => isInView(circle, size));
  for (const circle of circles) fillCircle(context, circle, palette);
  const picked = circles.find(({ node }) => node.id === chosen);
  if (picked) strokeRing(context, { ...picked, radius: picked.radius + 4 }, palette.ink, 3);

  const ends = new Set(near.flatMap(({ from, to }) => [from, to]));
  const weight = (circle: Circle) =>
    (circle === picked ? 2e6 : ends.has(circle) ? 1e6 : 0) + circle.node.scenes + circle.degree / 100;
  circles.sort((a, b) => weight(b) - weight(a));
  labelLines(context, told, palette);
  labelCircles(context, circles, zoom, palette);
}

/** Strokes lines, dashing those of facts that are not reviewed. */
function strokeLines(context: CanvasRenderingContext2D, lines: Line[], colour: string, width: number) {
  context.strokeStyle = colour;
  context.lineWidth = width;
  for (const { edge, from, to, bend, isCurved } of lines) {
    const isDashed = edge.told.authority === "pending" && edge.relation !== SHARES_SCENES;
    if (isDashed) context.setLineDash([6, 4]);
    context.beginPath();
    context.moveTo(from.x, from.y);
    if (isCurved) context.quadraticCurveTo(bend.x, bend.y, to.x, to.y);
    else context.lineTo(to.x, to.y);
    context.stroke();
    if (isDashed) context.setLineDash([]);
  }
}

function fillArrow(context: CanvasRenderingContext2D, { to, bend }: Line, colour: string) {
  const back = Math.atan2(bend.y - to.y, bend.x - to.x);
  const [x, y] = [to.x + to.radius * Math.cos(back), to.y + to.radius * Math.sin(back)];
  context.fillStyle = colour;
  context.beginPath();
  context.moveTo(x, y);
  for (const side of [-0.4, 0.4]) context.lineTo(x + 10 * Math.cos(back + side), y + 10 * Math.sin(back + side));
  context.fill();
}

/** Fills a node's circle, or leaves it hollow for someone dead. */
function fillCircle(context: CanvasRenderingContext2D, circle: Circle, palette: Palette) {
  context.fillStyle = circle.node.dead ? palette.desk : palette[circle.node.type];
  context.beginPath();
  context.arc(circle.x, circle.y, circle.radius, 0, 2 * Math.PI);
  context.fill();
  if (circle.node.dead) strokeRing(context, circle, palette.muted, Math.min(2, circle.radius / 2));
}

function strokeRing(context: CanvasRenderingContext2D, { x, y, radius }: Circle, colour: string, width: number) {
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.stroke();
}
