import type { Story } from "../api/types";
import { Button } from "../ui/Button";
import { humanise } from "../ui/format";
import { StoryField } from "./StoryField";
import { changeList } from "./story";

type Card = Story["scenes"][number];

const add = () =>
  changeList("scenes", (list) => [...list, { id: "new", target_length: (list.at(-1) as Card).target_length }]);

/** Edits the scene cards that a paused run waits on. */
export function ScenePlan({ scenes }: { scenes: Card[] }) {
  return (
    <div class="scene-plan">
      {scenes.map((card, index) => (
        <Scene key={card.id} card={card} index={index} isOnly={scenes.length === 1} />
      ))}
      <p class="more">
        <Button icon="plus" onClick={add}>
          Add a scene
        </Button>
      </p>
    </div>
  );
}

function Scene({ card, index, isOnly }: { card: Card; index: number; isOnly: boolean }) {
  const name = `Scene ${index + 1}`;
  const remove = () => changeList("scenes", (list) => list.toSpliced(index, 1), `${name} is removed.`);
  const field = (key: keyof Card) => ({ path: ["scenes", index, key], label: humanise(key), placeholder: "Open" });
  return (
    <article class="card" aria-label={name}>
      <header>
        <h3>
          {name} {card.flashback && <span class="tag">Flashback</span>}
        </h3>
        <Button icon="close" label={`Remove ${name.toLowerCase()}`} disabled={isOnly} onClick={remove} />
      </header>
      <StoryField {...field("beats")} value={card.beats} separator={"\n"} />
      <StoryField {...field("characters")} value={card.characters} separator=", " />
      {(["viewpoint", "location", "time", "conflict", "turning_point", "target_length"] as const).map((key) => (
        <StoryField key={key} {...field(key)} value={card[key]} />
      ))}
    </article>
  );
}
