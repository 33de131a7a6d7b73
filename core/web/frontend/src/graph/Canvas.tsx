import { type Signal, useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Graph } from "../api/types";
import { isDark } from "../state/theme";
import { Button } from "../ui/Button";
import { counted } from "../ui/format";
import { Loading } from "../ui/States";
import type { Drawing } from "./drawing";

interface Props {
  /** All that could be shown, which decides where each node stands. */
  whole: Graph;
  shown: Graph;
  chosen: Signal<string | null>;
  /** A node to bring to the middle. */
  sought: { id: string } | null;
}

export function Canvas({ whole, shown, chosen, sought }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const drawing = useSignal<Drawing | null>(null);
  const isDrawn = useSignal(false);
  const made = drawing.value;

  useEffect(() => {
    import("./drawing").then(({ Drawing }) => {
      if (element.current) drawing.value = new Drawing(element.current, whole, (id) => (chosen.value = id));
    });
    return () => drawing.peek()?.destroy();
  }, []);
  useEffect(() => void (isDrawn.value && made?.show(shown)), [isDrawn.value, shown]);
  useEffect(() => {
    made?.show(shown).then(() => {
      made.fit();
      isDrawn.value = true;
    });
  }, [made]);
  useEffect(() => made?.choose(chosen.value), [isDrawn.value, chosen.value]);
  useEffect(() => void (sought && made?.centre(sought.id)), [sought]);
  useEffect(() => void (isDrawn.value && made?.restyle()), [isDark.value]);

  const size = `${counted(shown.nodes.length, "entity", "entities")}, ${counted(shown.edges.length, "link")}`;
  return (
    <div class="canvas" aria-busy={!isDrawn.value}>
      <div ref={element} class="cytoscape" role="img" aria-label={`A graph of ${size}`} />
      {!isDrawn.value && <Loading />}
      <span class="size" role="status">
        {size}
      </span>
      <Button icon="fit" label="Fit to the page" onClick={() => made?.fit()} />
    </div>
  );
}
