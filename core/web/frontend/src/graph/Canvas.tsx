import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Graph } from "../api/types";
import { isDark } from "../state/theme";
import { Button } from "../ui/Button";
import { Loading } from "../ui/Feedback";
import { counted } from "../ui/format";
import { handleGestures, ZOOM_STEP } from "./gestures";
import { GraphRenderer } from "./renderer";
import { type Arrangement, centreOn, chosen } from "./view";

interface Props {
  /** All that could be shown, which decides where each node stands. */
  whole: Graph;
  shown: Graph;
  arrangement: Arrangement;
}

/** Draws the graph. */
export function Canvas({ whole, shown, arrangement }: Props) {
  const element = useRef<HTMLCanvasElement>(null);
  const renderer = useRef<GraphRenderer | null>(null);
  const drawn = useSignal<Graph | null>(null);

  useLayoutEffect(() => {
    const canvas = element.current as HTMLCanvasElement;
    renderer.current = new GraphRenderer(canvas, arrangement);
    handleGestures(canvas, renderer.current, chosen);
    return () => renderer.current?.destroy();
  }, []);
  useLayoutEffect(() => void renderer.current?.show(whole, shown).then(() => (drawn.value = shown)), [whole, shown]);
  useLayoutEffect(() => renderer.current?.choose(chosen.value), [chosen.value]);
  useEffect(() => renderer.current?.restyle(), [isDark.value]);
  useEffect(() => {
    if (!centreOn.value || !drawn.value) return;
    renderer.current?.centre(centreOn.value);
    centreOn.value = null;
  }, [centreOn.value, drawn.value]);

  const { nodes, edges } = drawn.value ?? shown;
  const size = `${counted(nodes.length, "name")}, ${counted(edges.length, "link")}`;
  const keys = "Arrow keys pan, plus and minus zoom, and Shift with an arrow moves the chosen name.";
  return (
    <div class="canvas" aria-busy={!drawn.value}>
      {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: so that a screen reader passes keys on */}
      <canvas ref={element} tabIndex={0} aria-label={`A graph of ${size}. ${keys}`} role="application" />
      {!drawn.value && <Loading />}
      <span class="size" role="status">
        {size}
      </span>
      <div class="zoom">
        <Button icon="minus" label="Zoom out" repeats onClick={() => renderer.current?.zoom(1 / ZOOM_STEP)} />
        <Button icon="plus" label="Zoom in" repeats onClick={() => renderer.current?.zoom(ZOOM_STEP)} />
        <Button icon="fit" label="Fit to the page" onClick={() => renderer.current?.fit()} />
      </div>
    </div>
  );
}
