import { useSignal } from "@preact/signals";
import { api, unwrap } from "../api/client";
import { refreshBook } from "../state/book";
import { Button } from "../ui/Button";
import { contains, SearchBox } from "../ui/Form";
import { Paged } from "../ui/Paged";
import { asOf, type Entity } from "./entities";
import { FactForm } from "./FactForm";
import { FactRow } from "./FactRow";
import { Section } from "./Section";

const PAGE = 20;

/** Lists the facts that hold of an entity as of the chosen chapter, the latest first, and takes new ones. */
export function EntityFacts({ entity }: { entity: Entity }) {
  const isAdding = useSignal(false);
  const query = useSignal("");
  const facts = entity.facts.filter(({ text }) => contains(text, query.value)).reverse();
  const action = (
    <div class="bar">
      {(entity.facts.length > PAGE || query.value) && <SearchBox label="Search facts" value={query} />}
      <Button kind="quiet" icon="plus" onClick={() => (isAdding.value = true)}>
        Add a fact
      </Button>
    </div>
  );
  return (
    <Section title="Facts" note={asOf.value ? `as of chapter ${asOf.value}` : undefined} action={action}>
      {isAdding.value && (
        <FactForm
          name={`new-fact:${entity.type}:${entity.name}`}
          initial={{ subject: entity.name, relation: "", object: "" }}
          chapter={asOf.value ?? entity.first_chapter ?? 0}
          submitLabel="Add fact"
          onSave={async (wording, chapter) => {
            await unwrap(api.POST("/api/v1/entities/facts", { body: { ...wording, chapter } }));
            await refreshBook();
          }}
          onClose={() => (isAdding.value = false)}
        />
      )}
      {!facts.length && (
        <p class="muted">
          {query.value ? "No fact matches." : "None yet. A model finds facts as it reads, and you can add your own."}
        </p>
      )}
      <Paged items={facts} size={PAGE}>
        {(shown) => shown.map((fact) => <FactRow key={fact.id} fact={fact} />)}
      </Paged>
    </Section>
  );
}
