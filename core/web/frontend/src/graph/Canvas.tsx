import { type Signal, useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Graph } from "../api/types";
import { isDark } from "../state/theme";
import { Button } from "../ui/Button";
import { Loading } from "../ui/Feedback";
import { counted } from "../ui/format";
import type { GraphRenderer } from "./renderer";

interface Props {
  /** All that could be shown, which decides where each node stands. */
  whole: Graph;
  shown: Graph;
  chosen: Signal<string | null>;
  /** A node to bring to the middle. */
  centreOn: { id: string } | null;
}

/** Draws the graph, loading the renderer when it is first needed. */
export function Canvas({ whole, shown, chosen, centreOn }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const renderer = useSignal<GraphRenderer | null>(null);
  const isDrawn = useSignal(false);
  const current = renderer.value;

  useEffect(() => {
    import("./renderer").then(({ GraphRenderer }) => {
      if (element.current) renderer.value = new GraphRenderer(element.current, whole, (id) => (chosen.value = id));
    });
    return () => renderer.peek()?.destroy();
  }, []);
  useEffect(() => void (isDrawn.value && current?.show(shown)), [isDrawn.value, shown]);
  useEffect(() => {
    current?.show(shown).then(() => {
      current.fit();
      isDrawn.value = true;
    });
  }, [current]);
  useEffect(() => current?.choose(chosen.value), [isDrawn.value, chosen.value]);
  useEffect(() => void (centreOn && current?.centre(centreOn.id)), [centreOn]);
  useEffect(() => void (isDrawn.value && current?.restyle()), [isDark.value]);

  const size = `${counted(shown.nodes.length, "entity", "entities")}, ${counted(shown.edges.length, "link")}`;
  return (
    <div class="canvas" aria-busy={!isDrawn.value}>
      <div ref={element} class="cytoscape" role="img" aria-label={`A graph of ${size}`} />
      {!isDrawn.value && <Loading />}
      <span class="size" role="status">
        {size}
      </span>
      <Button icon="fit" label="Fit to the page" onClick={() => current?.fit()} />
    </div>
  );
}
