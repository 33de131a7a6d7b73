import { StoryPageLayout } from "../story/StoryPageLayout";
import { EmptyState } from "../ui/Feedback";
import { Paged } from "../ui/Paged";
import { entityLink } from "./entities";

/** Introduces the page, and shows who has a character sheet. */
export function CastOverview() {
  return (
    <StoryPageLayout
      title="Cast & world"
      about="Every person, place and thing has a page with its facts, its lore and where it appears. These have a sheet."
    >
      {({ cast }) =>
        cast.length ? (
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
        ) : (
          <EmptyState title="Nobody has a sheet yet">
            <p>Add your own people with “New”, or leave the cast to planning.</p>
          </EmptyState>
        )
      }
    </StoryPageLayout>
  );
}
