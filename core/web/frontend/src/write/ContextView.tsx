import { useSignal } from "@preact/signals";
import { api, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { useRemote } from "../state/remote";
import { Button } from "../ui/Button";
import { Loaded } from "../ui/Feedback";
import { formatNumber, percent } from "../ui/format";
import { Paged } from "../ui/Paged";
import type { Draft } from "./draft";

const LAYERS: Record<string, [name: string, holds: string]> = {
  system_layer: ["Standing notes", "The bible, the style and your notes"],
  longterm_layer: ["Summaries", "The story so far"],
  structured_layer: ["Facts and lore", "Those that bear on this scene"],
  recent_layer: ["Recent", "The latest pages, and earlier ones recalled"],
};

const formatLocation = (label: string) =>
  label.replace(/chapter_(\d+):scene_(\d+):paragraph_(\d+)/, "Chapter $1, scene $2, ¶ $3");

/** Shows what the model is given for a scene, and what was left out. */
export function ContextView({ draft }: { draft: Draft }) {
  const scenes = Math.max(1, draft.saved.value.cards.length);
  const scene = useSignal(Math.min(draft.scene.peek(), scenes));
  const params = { path: { number: draft.number, scene: Math.min(scene.value, scenes) } };
  const context = useRemote(
    () => unwrap(api.GET("/api/v1/manuscript/chapters/{number}/scenes/{scene}/context", { params })),
    [scene.value],
  );
  return (
    <div class="scrolling">
      <div class="wide-view">
        <div class="heading">
          <h3>What the model is told for scene {scene.value}</h3>
          <div class="switch" hidden={scenes < 2}>
            {Array.from({ length: scenes }, (_, index) => index + 1).map((number) => (
              <Button
                key={number}
                label={`Scene ${number}`}
                pressed={number === scene.value}
                onClick={() => (scene.value = number)}
              >
                {number}
              </Button>
            ))}
          </div>
        </div>
        <Loaded remote={context}>{(pack) => <Pack pack={pack} />}</Loaded>
      </div>
    </div>
  );
}

function Pack({ pack }: { pack: Schemas["SceneContext"] }) {
  const layers = Object.entries(pack.layers);
  const used = `${formatNumber(pack.tokens)} of ${formatNumber(pack.budget)} tokens`;
  return (
    <>
      <div class="budget" role="img" aria-label={used}>
        {layers.map(([id, { tokens }]) => (
          <i key={id} class={id} style={{ width: percent(tokens, pack.budget) }} title={LAYERS[id]?.[0]} />
        ))}
      </div>
      <p class="muted">
        {used}, in a window of {formatNumber(pack.window)}.
        {pack.provisional && " The scenes are not planned yet, so the synopsis is used instead."}
      </p>
      {layers.map(([id, { tokens, text }]) => (
        <details key={id} class="layer">
          <summary>
            <i class={id} />
            <b>{LAYERS[id]?.[0]}</b>
            <span class="muted">{LAYERS[id]?.[1]}</span>
            <span>{formatNumber(tokens)}</span>
          </summary>
          <pre>{text || "Nothing, for this scene."}</pre>
        </details>
      ))}
      <div class="heading">
        <h3>Dropped</h3>
      </div>
      {pack.dropped.length ? <Dropped dropped={pack.dropped} /> : <p class="muted">Nothing: it all fits.</p>}
    </>
  );
}

function Dropped({ dropped }: { dropped: Schemas["DroppedContext"][] }) {
  return (
    <Paged items={dropped} size={30}>
      {(shown) => (
        <div class="table">
          <table>
            <thead>
              <tr>
                <th>What</th>
                <th>Layer</th>
                <th>Why</th>
                <th class="number">Tokens</th>
              </tr>
            </thead>
            <tbody>
              {shown.map(({ label, layer, reason, tokens }, index) => (
                <tr key={index}>
                  <td>{formatLocation(label)}</td>
                  <td>{LAYERS[layer]?.[0] ?? layer}</td>
                  <td>{reason}</td>
                  <td class="number">{tokens ? formatNumber(tokens) : "—"}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
    </Paged>
  );
}
