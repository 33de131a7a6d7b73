import type { Story } from "../api/types";
import { tryChange } from "../state/toasts";
import { Button } from "../ui/Button";
import { humanise } from "../ui/format";
import { requireFieldsSaved } from "./fieldEdits";
import { ReplanButton } from "./ReplanButton";
import { StoryField } from "./StoryField";
import { changeCards, setField } from "./story";

type Card = Story["scenes"][number];

/** A card is known by its place, so an edit that is still unsaved would be left on another. */
const changeScenes = async (change: (list: Card[]) => Card[]) =>
  (await tryChange(requireFieldsSaved)) && changeCards(change);

const add = () => changeScenes((list) => [...list, { id: "new", target_length: (list.at(-1) as Card).target_length }]);
const swap = (index: number) =>
  changeScenes((list) => list.toSpliced(index, 2, ...list.slice(index, index + 2).toReversed()));

/** Edits the scene cards that a paused run waits on. */
export function ScenePlan({ scenes }: { scenes: Card[] }) {
  return (
    <div class="scene-plan">
      {scenes.map((card, index) => (
        <Scene key={card.id} card={card} index={index} count={scenes.length} />
      ))}
      <div class="more">
        <Button icon="plus" onClick={add}>
          Add a scene
        </Button>
        <ReplanButton />
      </div>
    </div>
  );
}

function Scene({ card, index, count }: { card: Card; index: number; count: number }) {
  const name = `scene ${index + 1}`;
  const remove = () => changeScenes((list) => list.toSpliced(index, 1));
  const flip = () => tryChange(() => setField(["scenes", index, "flashback"], card.flashback, !card.flashback));
  const field = (key: keyof Card) => ({ path: ["scenes", index, key], label: humanise(key), placeholder: "Open" });
  return (
    <article class="card" aria-label={humanise(name)}>
      <header>
        <h3>{humanise(name)}</h3>
        <label class="check">
          <input type="checkbox" checked={card.flashback} onChange={flip} />
          Flashback
        </label>
        <Button icon="up" label={`Move ${name} up`} disabled={index === 0} onClick={() => swap(index - 1)} />
        <Button icon="down" label={`Move ${name} down`} disabled={index === count - 1} onClick={() => swap(index)} />
        <Button icon="close" label={`Remove ${name}`} disabled={count === 1} onClick={remove} />
      </header>
      <StoryField {...field("beats")} value={card.beats} separator={"\n"} />
      <StoryField {...field("characters")} value={card.characters} separator=", " />
      {(["viewpoint", "location", "time", "conflict", "turning_point", "target_length"] as const).map((key) => (
        <StoryField key={key} {...field(key)} value={card[key]} />
      ))}
      {(["clues", "reveals"] as const).map(
        (kind) =>
          card[kind] && (
            <p key={kind} class="planted muted">
              {humanise(kind)}: {card[kind].join(" · ")}
            </p>
          ),
      )}
    </article>
  );
}
