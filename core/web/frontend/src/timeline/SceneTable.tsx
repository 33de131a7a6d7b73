import { signal } from "@preact/signals";
import { Fragment } from "preact";
import { PassageLink } from "../findings/PassageLink";
import { Button } from "../ui/Button";
import { contains, SearchBox } from "../ui/Form";
import { Paged } from "../ui/Paged";
import { SceneTimeForm } from "./SceneTimeForm";
import { inStoryOrder, movesOf, type Scene, SOURCES, sceneName } from "./wording";

const ORDERS = { told: "As told", story: "As it happens", unplaced: "Not placed" };

const order = signal<keyof typeof ORDERS>("told");
const query = signal("");
const editing = signal<string | null>(null);

/** Lists what the chart shows, for keyboards and screen readers, and lets the author correct each scene's time. */
export function SceneTable({ scenes }: { scenes: Scene[] }) {
  const sorted = order.value === "story" ? inStoryOrder(scenes) : scenes;
  const listed = sorted.filter(
    (scene) =>
      (order.value !== "unplaced" || scene.rank === null) &&
      contains([sceneName(scene), scene.when, scene.about, ...movesOf(scene)].join("\n"), query.value),
  );
  return (
    <section class="scene-times" aria-label="Scenes">
      <header class="bar">
        <div class="switch">
          {Object.entries(ORDERS).map(([id, label]) => (
            <Button key={id} pressed={order.value === id} onClick={() => (order.value = id as keyof typeof ORDERS)}>
              {label}
            </Button>
          ))}
        </div>
        <SearchBox label="Find a scene" value={query} />
      </header>
      <Paged items={listed} size={100}>
        {(shown) => (
          <div class="table">
            <table>
              <thead>
                <tr>
                  <th scope="col">Scene</th>
                  <th scope="col" class="number">
                    Happens
                  </th>
                  <th scope="col">When</th>
                  <th scope="col">What happens</th>
                  <th scope="col">Placed by</th>
                  <th scope="col">
                    <span class="unseen">Change</span>
                  </th>
                </tr>
              </thead>
              <tbody>
                {shown.map((scene) => (
                  <Fragment key={scene.id}>
                    <SceneRow scene={scene} />
                    {editing.value === scene.id && (
                      <tr>
                        <td colSpan={6}>
                          <SceneTimeForm scene={scene} scenes={scenes} onDone={() => closeEditor(scene)} />
                        </td>
                      </tr>
                    )}
                  </Fragment>
                ))}
              </tbody>
            </table>
            {!shown.length && <p class="empty">No scene matches.</p>}
          </div>
        )}
      </Paged>
    </section>
  );
}

function closeEditor(scene: Scene) {
  editing.value = null;
  const button = document.getElementById(`scene-${scene.id}`)?.querySelector<HTMLElement>(".button");
  (button ?? document.querySelector<HTMLElement>(".scene-times [aria-pressed=true]"))?.focus();
}

const ORDINALS: Record<string, string> = { one: "st", two: "nd", few: "rd", other: "th" };
const ordinalRules = new Intl.PluralRules("en", { type: "ordinal" });

function SceneRow({ scene }: { scene: Scene }) {
  const { rank, passage, source } = scene;
  return (
    <tr id={`scene-${scene.id}`}>
      <th scope="row">
        <PassageLink passage={passage} />
      </th>
      <td class="number">
        {rank ? `${rank}${ORDINALS[ordinalRules.select(rank)]}` : <span class="muted">Unknown</span>}
      </td>
      <td>
        {scene.when || <span class="muted">Not given</span>}
        <div class="moves">
          {movesOf(scene).map((move) => (
            <span key={move} class={move === "Flashback" ? "tag secret" : "tag"}>
              {move}
            </span>
          ))}
        </div>
      </td>
      <td>
        {scene.about}
        {passage.quote && <blockquote>{passage.quote}</blockquote>}
      </td>
      <td class="muted">
        {source && rank && SOURCES[source]}
        {source === "model" && rank && !passage.quote && ", with no quote"}
        {scene.changed_since_read && <small> Edited since it was read</small>}
      </td>
      <td>
        <Button
          icon="pen"
          label={`Set the time of ${sceneName(scene).toLowerCase()}`}
          pressed={editing.value === scene.id}
          onClick={() => (editing.value = editing.value === scene.id ? null : scene.id)}
        />
      </td>
    </tr>
  );
}
