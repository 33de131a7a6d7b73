import { useMemo } from "preact/hooks";
import { api, unwrap } from "../api/client";
import { ENTITY_TYPES, type EntityType, type Graph } from "../api/types";
import { chapters } from "../state/book";
import { useRemote } from "../state/remote";
import { Button } from "../ui/Button";
import { EmptyState, ErrorMessage, Loaded } from "../ui/Feedback";
import { Checkbox } from "../ui/Form";
import { Appearances } from "./Appearances";
import { Canvas } from "./Canvas";
import { filterGraph, isCrowded } from "./filter";
import { Inspector } from "./Inspector";
import { NodeSearch } from "./NodeSearch";
import { arrangementOf, asOf, centreOn, chosen, focus, hiddenTypes, showsSharedScenes } from "./view";

const NOTHING: Graph = { nodes: [], edges: [] };

/** Shows the canon as a graph, as it stood after any chapter. */
export function GraphPage() {
  const whole = useRemote(() => unwrap(api.GET("/api/v1/graph")));
  return (
    <Loaded remote={whole}>
      {(graph) =>
        graph.nodes.length ? (
          <Explorer whole={graph} />
        ) : (
          <EmptyState title="The canon is empty">
            <p>People, places and what joins them appear here once the text has met them.</p>
          </EmptyState>
        )
      }
    </Loaded>
  );
}

function Explorer({ whole }: { whole: Graph }) {
  const last = chapters.value.findLast(({ version }) => version !== null)?.number ?? 0;
  const chapter = Math.min(asOf.value ?? last, last);
  const earlier = useRemote(
    async () => (chapter === last ? null : unwrap(api.GET("/api/v1/graph", { params: { query: { chapter } } }))),
    [chapter],
  );
  // Coming back to an earlier chapter, nothing is drawn until it is read: the whole would show what comes later.
  const isWaiting = chapter !== last && earlier.data.value === undefined;
  const graph = isWaiting ? NOTHING : (earlier.data.value ?? whole);

  const around = whole.nodes.find(({ id }) => id === focus.value?.id);
  const filter = {
    hidden: hiddenTypes.value,
    sharedScenes: showsSharedScenes.value,
    focus: around ? focus.value : null,
  };
  const shown = useMemo(() => filterGraph(graph, filter), [graph, ...Object.values(filter)]);
  // A neighbourhood is laid out afresh, to fill the canvas.
  const frame = useMemo(
    () => (filter.focus ? filterGraph(whole, { hidden: new Set(), sharedScenes: true, focus: filter.focus }) : whole),
    [whole, filter.focus],
  );

  const moment = chapter ? `After chapter ${chapter}` : "Before the story";

  function seek(id: string) {
    chosen.value = id;
    if (!isCrowded(shown) && shown.nodes.some((node) => node.id === id)) centreOn.value = id;
    else focus.value = { id, depth: 1 };
  }

  return (
    <main class="graph">
      <section class="stage" aria-label="Graph">
        <header>
          <NodeSearch nodes={graph.nodes} onFind={seek} />
          <TypeFilter graph={whole} />
          <Checkbox label="Shared scenes" value={showsSharedScenes} />
          {around && (
            <Button icon="close" onClick={() => (focus.value = null)}>
              Around {around.name}
            </Button>
          )}
        </header>
        {earlier.error.value && <ErrorMessage message={earlier.error.value} retry={earlier.reload} />}
        <Canvas
          key={JSON.stringify(filter.focus)}
          whole={frame}
          shown={shown}
          arrangement={arrangementOf(filter.focus)}
        />
        <footer>
          <span aria-hidden="true">{moment}</span>
          <input
            type="range"
            aria-label="Chapter"
            aria-valuetext={moment}
            min={0}
            max={last}
            value={chapter}
            onInput={({ currentTarget: { valueAsNumber: to } }) => (asOf.value = to === last ? null : to)}
          />
        </footer>
      </section>
      <aside class="scrolling" aria-label="Details">
        <Inspector graph={graph} chapter={chapter} onSeek={seek} />
        <Appearances last={last} chapter={chapter} onChoose={seek} />
      </aside>
    </main>
  );
}

function TypeFilter({ graph }: { graph: Graph }) {
  function toggle(type: EntityType) {
    const types = new Set(hiddenTypes.value);
    if (!types.delete(type)) types.add(type);
    hiddenTypes.value = types;
  }
  return (
    <div class="types">
      {ENTITY_TYPES.filter((type) => graph.nodes.some((node) => node.type === type)).map((type) => (
        <Button key={type} pressed={!hiddenTypes.value.has(type)} onClick={() => toggle(type)}>
          <i class={`dot ${type}`} /> {type}
        </Button>
      ))}
    </div>
  );
}
