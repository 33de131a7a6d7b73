import type { Point } from "./camera";
import type { GraphRenderer } from "./renderer";
import { distance } from "./shapes";

export const ZOOM_STEP = 1.4;
/** Pixels that a pointer may slip, and still click. */
const SLIP = 4;
const STEP = 60;
const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: STEP, y: 0 },
  ArrowRight: { x: -STEP, y: 0 },
  ArrowUp: { x: 0, y: STEP },
  ArrowDown: { x: 0, y: -STEP },
};

const pointOf = ({ offsetX: x, offsetY: y }: MouseEvent) => ({ x, y });

/** Lets the pointer, fingers and keys pan, zoom, choose and move nodes. */
export function handleGestures(
  canvas: HTMLCanvasElement,
  renderer: GraphRenderer,
  chosen: { value: string | null; peek(): string | null },
) {
  const pointers = new Map<number, Point>();
  let press: { node?: string; isDrag: boolean } = { isDrag: false };

  canvas.onpointerdown = (event) => {
    if (event.button) return;
    canvas.setPointerCapture(event.pointerId);
    const point = pointOf(event);
    const circle = renderer.circleAt(point);
    // From far off, a drag that starts on a speck is meant to pan.
    press = { node: circle && circle.radius > SLIP ? circle.node.id : undefined, isDrag: pointers.size > 0 };
    pointers.set(event.pointerId, point);
  };
  canvas.onpointermove = (event) => {
    const [was, now] = [pointers.get(event.pointerId), pointOf(event)];
    if (!was) {
      canvas.style.cursor = renderer.idAt(now) ? "pointer" : "";
      canvas.title = renderer.circleAt(now)?.node.name ?? "";
      return;
    }
    press.isDrag ||= distance(was, now) > SLIP;
    if (!press.isDrag) return;
    const other = [...pointers.values()].find((point) => point !== was);
    const by = { x: now.x - was.x, y: now.y - was.y };
    pointers.set(event.pointerId, now);
    if (other) renderer.zoom(distance(now, other) / (distance(was, other) || 1), other);
    else if (press.node) renderer.move(press.node, by);
    else renderer.pan(by);
  };
  canvas.onpointerup = (event) => {
    if (pointers.delete(event.pointerId) && !press.isDrag) chosen.value = renderer.idAt(pointOf(event));
  };
  canvas.onpointercancel = (event) => pointers.delete(event.pointerId);
  canvas.onwheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode || event.ctrlKey ? 8 : 1);
    renderer.zoom(ZOOM_STEP ** Math.max(-1, Math.min(1, -pixels / 120)), pointOf(event));
  };
  canvas.onkeydown = (event) => {
    const [arrow, id] = [ARROWS[event.key], chosen.peek()];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow && event.shiftKey && id) renderer.move(id, { x: -arrow.x / 3, y: -arrow.y / 3 });
    else if (arrow) renderer.pan(arrow);
    else if (["+", "=", "-"].includes(event.key)) renderer.zoom(event.key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP);
    else if (event.key === "0") renderer.fit();
    else if (event.key === "Escape") chosen.value = null;
    else return;
    event.preventDefault();
  };
}
