import { api, unwrap } from "../api/client";
import { tryChange } from "../state/toasts";
import { StoryField } from "../story/StoryField";
import { storySaved, useStory } from "../story/story";
import { Button } from "../ui/Button";
import { Loaded } from "../ui/Feedback";
import { humanise } from "../ui/format";
import type { Entity } from "./entities";
import { Section } from "./Section";

const FIELDS = ["role", "description", "voice", "want", "arc"] as const;

const change = (path: "/api/v1/entities/sheet" | "/api/v1/entities/sheet/remove", name: string) =>
  tryChange(async () => {
    await storySaved();
    await unwrap(api.POST(path, { body: { name } }));
  });

/** Edits a person's character sheet. One who was merged from two people may have two. */
export function Sheets({ entity }: { entity: Entity }) {
  const story = useStory();
  const add = !entity.sheets.length && (
    <Button kind="quiet" icon="plus" onClick={() => change("/api/v1/entities/sheet", entity.name)}>
      Add a sheet
    </Button>
  );
  return (
    <Section title="Sheet" action={add}>
      <p class="muted">
        When it writes a scene, the model sees all of a sheet but its role and arc. Secrets belong in the arc.
      </p>
      <Loaded remote={story}>
        {({ cast }) =>
          cast.map(
            (sheet, index) =>
              entity.sheets.includes(sheet.name) && (
                <article key={sheet.name} class="card sheet" aria-label={`Sheet of ${sheet.name}`}>
                  <div>
                    {sheet.name !== entity.name && <h4>As {sheet.name}</h4>}
                    {FIELDS.map((name) => (
                      <StoryField key={name} path={["cast", index, name]} label={humanise(name)} value={sheet[name]} />
                    ))}
                  </div>
                  <Button
                    icon="close"
                    label={`Remove the sheet of ${sheet.name}`}
                    onClick={() => change("/api/v1/entities/sheet/remove", sheet.name)}
                  />
                </article>
              ),
          )
        }
      </Loaded>
    </Section>
  );
}
