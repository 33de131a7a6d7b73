import { useSignal } from "@preact/signals";
import { api, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { ShapeFields, useShape } from "../start/BookShape";
import { chapters, pendingProposals } from "../state/book";
import { useKeptFields } from "../state/keptFields";
import { openDialog } from "../state/panels";
import { Button } from "../ui/Button";
import { EmptyState } from "../ui/Feedback";
import { Field, Form, textOrNull, useAction } from "../ui/Form";
import { counted } from "../ui/format";
import { saveEverything } from "./openBook";

/** Starts a sequel, which calls no model and leaves this book as it is. */
export function NextBookForm({ onStarted }: { onStarted: (book: Schemas["NextBook"]) => unknown }) {
  const premise = useSignal("");
  const title = useSignal("");
  const shape = useShape();
  const kept = useKeptFields("next-book", { premise, title, ...shape.fields });
  const work = useAction();
  const waiting = pendingProposals.data.value?.length ?? 0;

  async function start() {
    await saveEverything();
    const body = { premise: textOrNull(premise), title: textOrNull(title), ...shape.body() };
    const book = await unwrap(api.POST("/api/v1/series", { body }));
    kept.forget();
    onStarted(book);
  }

  if (!chapters.value.some(({ version }) => version)) {
    return (
      <EmptyState title="A sequel needs a book to follow">
        <p>Once this one has a chapter, you can start the next here.</p>
      </EmptyState>
    );
  }
  const actions = (
    <>
      <span class="muted">It costs nothing, and this book is not changed.</span>
      <Button kind="primary">Start the next book</Button>
    </>
  );
  return (
    <section class="card series" aria-label="The next book">
      <h3>The next book</h3>
      <p class="muted">
        It gets this book’s cast, voice, lore, confirmed facts, open threads and model, in a folder beside this one.
        Later changes here do not reach it, so finish this book first.
      </p>
      {waiting > 0 && (
        <div class="notice">
          <p>Waiting for your review, and so left behind: {counted(waiting, "fact")}.</p>
          <Button onClick={() => openDialog("review")}>Review first</Button>
        </div>
      )}
      <Form work={work} onSubmit={start} actions={actions}>
        <Field label="Premise" value={premise} rows={2} placeholder="Left to planning" />
        <div class="row">
          <Field label="Title" value={title} placeholder="Left to planning" />
          <ShapeFields {...shape.fields} />
        </div>
      </Form>
    </section>
  );
}
