import { useSignal } from "@preact/signals";
import type { LoreEntry } from "../api/types";
import { LoreEditor } from "../lore/LoreEditor";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import type { Entity } from "./entities";
import { Section } from "./Section";

/** Shows the lore entries about an entity, and opens them for editing. */
export function EntityLore({ entity }: { entity: Entity }) {
  const editing = useSignal<LoreEntry | "new" | null>(null);
  const action = (
    <Button kind="quiet" icon="plus" onClick={() => (editing.value = "new")}>
      Add lore
    </Button>
  );
  return (
    <Section title="Lore" action={action}>
      {!entity.lore.length && <p class="muted">No entry. One is given to the model in each scene that mentions it.</p>}
      {(entity.lore as LoreEntry[]).map((entry) => (
        <article key={entry.id} class="entity-row" aria-label={entry.title}>
          <div class="lore-text">
            <p>
              <b>{entry.title}</b> {!entry.enabled && <span class="tag">Off</span>}{" "}
              {entry.from_chapter && <small>from chapter {entry.from_chapter}</small>}
            </p>
            <p>{entry.content_md}</p>
            {entry.secrets_md && (
              <p>
                <span class="tag secret">
                  <Icon name="hidden" /> Secret
                </span>{" "}
                {entry.secrets_md}
              </p>
            )}
          </div>
          <Button icon="pen" label={`Edit the lore entry ${entry.title}`} onClick={() => (editing.value = entry)} />
        </article>
      ))}
      {editing.value && (
        <LoreEditor
          entry={editing.value === "new" ? null : editing.value}
          about={entity}
          onClose={() => (editing.value = null)}
        />
      )}
    </Section>
  );
}
