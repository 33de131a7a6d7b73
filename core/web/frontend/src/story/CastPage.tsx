import type { Story } from "../api/types";
import { Button } from "../ui/Button";
import { EmptyState } from "../ui/Feedback";
import { humanise } from "../ui/format";
import { StoryField } from "./StoryField";
import { StoryPageLayout } from "./StoryPageLayout";
import { changeList } from "./story";

function add() {
  return changeList("cast", (cast) => {
    let number = cast.length + 1;
    while (cast.some(({ name }) => name === `Character ${number}`)) number++;
    return [...cast, { name: `Character ${number}` }];
  });
}

/** Edits the character sheets. */
export function CastPage() {
  return (
    <StoryPageLayout
      title="Cast"
      about="When it writes a scene, the model sees all of a sheet but its role and arc. Secrets belong in the arc."
    >
      {({ cast }) => (
        <>
          {!cast.length && (
            <EmptyState title="Nobody yet">
              <p>Add your own people, or leave the cast to planning.</p>
            </EmptyState>
          )}
          {cast.map((character, index) => (
            <CharacterSheet key={index} character={character} index={index} />
          ))}
          <p class="more">
            <Button icon="plus" onClick={add}>
              Add a character
            </Button>
          </p>
        </>
      )}
    </StoryPageLayout>
  );
}

function CharacterSheet({ character, index }: { character: Story["cast"][number]; index: number }) {
  const remove = () => changeList("cast", (cast) => cast.toSpliced(index, 1), `Removed ${character.name}’s sheet.`);
  return (
    <article class="card" aria-label={character.name}>
      <StoryField path={["cast", index, "name"]} label="Name" value={character.name} look="title">
        <Button icon="close" label={`Remove ${character.name}`} onClick={remove} />
      </StoryField>
      <StoryField
        path={["cast", index, "aliases"]}
        label="Also called"
        value={character.aliases}
        separator=", "
        placeholder="Separated by commas"
      />
      {(["role", "description", "voice", "want", "arc"] as const).map((name) => (
        <StoryField key={name} path={["cast", index, name]} label={humanise(name)} value={character[name]} />
      ))}
    </article>
  );
}
