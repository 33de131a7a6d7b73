import { useSignal } from "@preact/signals";
import { api, unwrap } from "../api/client";
import type { ChangeProposal } from "../api/types";
import { showImpact } from "../findings/impact";
import { SourceLink } from "../findings/SourceLink";
import { isResultShown, run } from "../runs/run";
import { refreshBook } from "../state/book";
import { forgetKeptFields, useKeptFields } from "../state/keptFields";
import { closeDialog } from "../state/panels";
import { storySaved } from "../story/story";
import { Button } from "../ui/Button";
import { EmptyState, Message, Notices } from "../ui/Feedback";
import { Form, useAction } from "../ui/Form";
import { counted } from "../ui/format";
import { saveDraft } from "../write/currentChapter";
import { acceptedIds, ChangeReview, type Choices } from "./ChangeReview";
import { proposals } from "./proposals";

/** Shows one proposal as a diff across the book, and applies the changes that the author accepts. */
export function ProposalForm({ proposal }: { proposal: ChangeProposal }) {
  const { id, kind, title, changes, left, notices } = proposal;
  const choices = useSignal<Choices>({});
  const kept = useKeptFields(`proposal:${id}`, { choices });
  const isDiscarding = useSignal(false);
  const work = useAction();
  const accepted = acceptedIds(changes, choices.value);
  const params = { path: { id } };

  async function answer(send: () => Promise<unknown>) {
    try {
      await send();
      kept.forget();
      if (kind === "retcon") forgetKeptFields("retcon");
      if (run.value?.proposal === id) isResultShown.value = false;
      closeDialog();
    } finally {
      await refreshBook();
      proposals.reload();
    }
  }

  const apply = () =>
    answer(async () => {
      await saveDraft();
      await storySaved();
      const body = { changes: accepted };
      showImpact(await unwrap(api.POST("/api/v1/quality/proposals/{id}/accept", { params, body })));
    });
  const discard = () => work.run(() => answer(() => unwrap(api.DELETE("/api/v1/quality/proposals/{id}", { params }))));

  const actions = !changes.length ? (
    <Button onClick={discard}>Done</Button>
  ) : isDiscarding.value ? (
    <>
      <span role="alert">Throw this proposal away? Asking for it again may cost again.</span>
      <Button onClick={() => (isDiscarding.value = false)}>Keep it</Button>
      <Button kind="danger" onClick={discard}>
        Throw it away
      </Button>
    </>
  ) : (
    <>
      <span class="muted">Just what you accept is changed, word for word. One Undo takes it all back.</span>
      <Button kind="quiet" onClick={() => (isDiscarding.value = true)}>
        Discard…
      </Button>
      <Button kind="primary" disabled={!accepted.length}>
        Apply {counted(accepted.length, "change")}
      </Button>
    </>
  );
  return (
    <Form work={work} onSubmit={apply} actions={actions}>
      {kind === "retcon" && <blockquote class="statement">{title}</blockquote>}
      <div class="scrolling proposed-changes">
        <Notices notices={notices} />
        {left.length > 0 && (
          <section class="notice unmended" aria-label="Left as it is">
            <div>
              <b>Left as it is</b>
              {left.map(({ place, quote, why }) => (
                <p key={place + quote + why}>
                  <SourceLink place={place} quote={quote} /> <Message text={why} /> {quote && <q>{quote}</q>}
                </p>
              ))}
            </div>
          </section>
        )}
        {changes.length ? (
          <ChangeReview changes={changes} choices={choices} />
        ) : (
          <EmptyState title="There is no change to propose">
            {kind === "retcon" && !left.length && (
              <p>The model read the whole book, and found nothing at odds with that.</p>
            )}
          </EmptyState>
        )}
      </div>
    </Form>
  );
}
