import { api, unwrap } from "../api/client";
import { PassageLink } from "../findings/PassageLink";
import { showToast, tryChange } from "../state/toasts";
import { Button } from "../ui/Button";
import { counted } from "../ui/format";
import { Paged } from "../ui/Paged";
import { asOf, type Entity, nameOf } from "./entities";
import { removeFact } from "./factActions";
import { Section } from "./Section";

/** Lists the scenes that name an entity, each with the sentence that first does. */
export function Appearances({ entity }: { entity: Entity }) {
  const { name, appearances } = entity;
  const search = () =>
    tryChange(async () => {
      const found = await unwrap(api.POST("/api/v1/entities/search", { body: nameOf(entity) }));
      if (!found) showToast(`No other scene names ${name}.`);
    });
  const action = (
    <Button kind="quiet" onClick={search}>
      Search the prose
    </Button>
  );
  const note = `${counted(appearances.length, "scene")}${asOf.value ? ` up to chapter ${asOf.value}` : ""}`;
  return (
    <Section title="Appears in" note={note} action={action}>
      {!appearances.length && <p class="muted">No scene has been found to name {name}.</p>}
      <Paged items={appearances} size={20}>
        {(shown) =>
          shown.map((seen) => (
            <div key={seen.id} class="entity-row">
              <div>
                <PassageLink passage={seen} />
                {seen.quote && <blockquote class="clipped">{seen.quote}</blockquote>}
              </div>
              <Button
                icon="close"
                label={`${name} is not in chapter ${seen.chapter}, scene ${seen.scene}`}
                onClick={() => removeFact(seen.id)}
              />
            </div>
          ))
        }
      </Paged>
    </Section>
  );
}
