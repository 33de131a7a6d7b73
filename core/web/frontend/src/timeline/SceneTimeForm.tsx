import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { api, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { refreshBook } from "../state/book";
import { useKeptFields } from "../state/keptFields";
import { tryChange } from "../state/toasts";
import { Button } from "../ui/Button";
import { Checkbox, Field, Form, useAction } from "../ui/Form";
import { GAPS, inStoryOrder, type Scene, sceneName } from "./wording";

type Relation = Schemas["Placement"]["relation"];

const BESIDE: [Relation, string][] = [
  ["after", "Just after"],
  ["before", "Just before"],
  ["during", "At the same time as"],
];

/** Sets when a scene happens: in words, and by the scene that it comes next to. */
export function SceneTimeForm({ scene, scenes, onDone }: { scene: Scene; scenes: Scene[]; onDone: () => void }) {
  const element = useRef<HTMLFieldSetElement>(null);
  const first = useRef(scene).current;
  const others = inStoryOrder(scenes).filter(({ id }) => id !== scene.id);
  const when = useSignal(first.when);
  const gap = useSignal<string>(first.gap);
  const flashback = useSignal(first.flashback);
  const relation = useSignal("");
  const other = useSignal((scenes[scenes.indexOf(scene) - 1] ?? others[0])?.id ?? "");
  const kept = useKeptFields(`time:${scene.id}`, { when, gap, flashback, relation, other });
  const work = useAction();
  useLayoutEffect(() => element.current?.querySelector("input")?.focus(), []);

  async function save() {
    const changed = <T,>(now: T, was: T) => (now === was ? null : now);
    const body = {
      id: scene.id,
      when: changed(when.value, first.when),
      gap: changed(gap.value as Scene["gap"], first.gap),
      flashback: changed(flashback.value, first.flashback),
      placement: relation.value ? { relation: relation.value as Relation, other: other.value } : null,
    };
    await unwrap(api.POST("/api/v1/timeline/scene", { body }));
    kept.forget();
    await refreshBook();
    onDone();
  }
  async function clear() {
    if (await tryChange(() => unwrap(api.POST("/api/v1/timeline/forget", { body: { id: scene.id } })))) onDone();
  }

  const actions = (
    <>
      <Checkbox label="A flashback" value={flashback} />
      {scene.corrected && (
        <Button kind="quiet" onClick={clear}>
          Clear my changes
        </Button>
      )}
      <Button kind="primary">Save</Button>
    </>
  );
  const relations: [string, string][] = [
    ["", "Where it is now"],
    ...(others.length ? BESIDE : []),
    ["unknown", "Unknown"],
  ];
  return (
    <fieldset
      ref={element}
      aria-label={`Time of ${sceneName(scene).toLowerCase()}`}
      onKeyDown={({ key }) => key === "Escape" && onDone()}
    >
      <Form work={work} onSubmit={save} actions={actions}>
        <div class="row">
          <Field label="When" value={when} placeholder="In your own words" />
          <Field label="Since what happens before it" value={gap} options={Object.entries(GAPS)} />
          <Field label="It happens" value={relation} options={relations} />
          {BESIDE.some(([id]) => id === relation.value) && (
            <Field
              label="This scene"
              value={other}
              options={others.map((each) => [each.id, `${sceneName(each)}: ${each.when || each.about}`])}
            />
          )}
        </div>
      </Form>
    </fieldset>
  );
}
