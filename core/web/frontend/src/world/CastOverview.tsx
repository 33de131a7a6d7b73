import { api, unwrap } from "../api/client";
import type { Story } from "../api/types";
import { FactsOffer } from "../reading/ReadingOffer";
import { tryChange } from "../state/toasts";
import { StoryPageLayout } from "../story/StoryPageLayout";
import { Button } from "../ui/Button";
import { EmptyState } from "../ui/Feedback";
import { counted } from "../ui/format";
import { Paged } from "../ui/Paged";
import { asOf, type EntitySummary, entityLink } from "./entities";

const confirmAll = () => tryChange(() => unwrap(api.POST("/api/v1/entities/confirm")));

/** Introduces the page, says how many names are guesses, and shows who has a character sheet. */
export function CastOverview({ entities }: { entities: EntitySummary[] }) {
  const guesses = entities.filter(({ guessed }) => guessed).length;
  const met = new Set(entities.flatMap(({ name, aliases }) => [name, ...aliases]));
  return (
    <StoryPageLayout
      title="Cast & world"
      about="Every person, place and thing has a page with its facts, its lore and where it appears."
    >
      {({ cast }) => (
        <>
          <FactsOffer />
          {guesses > 0 && !asOf.value && (
            <div class="notice">
              <p>
                SAGA took {counted(guesses, "name")} for people, only from how each is used. Open any that is a place or
                no name at all, and change its type or delete it.
              </p>
              <Button onClick={confirmAll}>The rest are people</Button>
            </div>
          )}
          <SheetCards cast={cast.filter(({ name }) => !asOf.value || met.has(name))} />
        </>
      )}
    </StoryPageLayout>
  );
}

function SheetCards({ cast }: { cast: Story["cast"] }) {
  if (!cast.length) {
    return (
      <EmptyState title="Nobody has a sheet yet">
        <p>Add your own people with “New”, or leave the cast to planning.</p>
      </EmptyState>
    );
  }
  return (
    <Paged items={cast} size={60}>
      {(shown) => (
        <div class="cast-cards">
          {shown.map(({ name, role, description }) => (
            <a key={name} class="card" href={entityLink({ name, type: "Character" })}>
              <h3>{name}</h3>
              {role && <small>{role}</small>}
              <p>{description || "Not described yet."}</p>
            </a>
          ))}
        </div>
      )}
    </Paged>
  );
}
