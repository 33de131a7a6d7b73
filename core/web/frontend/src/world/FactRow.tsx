import { useSignal } from "@preact/signals";
import { api, unwrap } from "../api/client";
import { PassageLink } from "../findings/PassageLink";
import { refreshBook } from "../state/book";
import { Button } from "../ui/Button";
import type { EntityFact } from "./entities";
import { FactForm, wordingOf } from "./FactForm";
import { approveFact, removeFact } from "./factActions";

/** Shows one fact with its quote and its place, and the buttons that approve, correct or remove it. */
export function FactRow({ fact }: { fact: EntityFact }) {
  const { id, text, evidence_quote: quote } = fact;
  const isCorrecting = useSignal(false);
  return (
    <article class="entity-row" aria-label={text}>
      <div>
        <p>
          <b>{text}</b> {fact.authority === "author" && <span class="tag">Yours</span>}{" "}
          {!fact.confirmed && <span class="tag unsure">Not confirmed</span>}{" "}
          {fact.flashback && <span class="tag">In a flashback</span>}
        </p>
        {quote && <blockquote>{quote}</blockquote>}
        {fact.source ? (
          <small>From an earlier book</small>
        ) : (
          <PassageLink passage={{ ...fact, paragraph: fact.paragraph ?? 0, quote }} />
        )}
      </div>
      <div class="row-actions">
        {!fact.confirmed && <Button icon="check" label={`Approve: ${text}`} onClick={() => approveFact(id)} />}
        <Button icon="pen" label={`Correct: ${text}`} onClick={() => (isCorrecting.value = true)} />
        <Button icon="close" label={`Remove: ${text}`} onClick={() => removeFact(id)} />
      </div>
      {isCorrecting.value && (
        <FactForm
          name={`fact:${id}`}
          initial={wordingOf(fact)}
          submitLabel="Save correction"
          onSave={async (wording) => {
            await unwrap(api.POST("/api/v1/entities/facts/correct", { body: { id, ...wording } }));
            await refreshBook();
          }}
          onClose={() => (isCorrecting.value = false)}
        />
      )}
    </article>
  );
}
