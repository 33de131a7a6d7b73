import { useSignal } from "@preact/signals";
import { api, unwrap } from "../api/client";
import { refreshBook } from "../state/book";
import { useKeptFields } from "../state/keptFields";
import { Button } from "../ui/Button";
import { Field, Form, textOrNull, useAction } from "../ui/Form";
import { formatNumber } from "../ui/format";
import { ShapeFields, useShape } from "./BookShape";

/** Starts a book from a premise. */
export function PremiseForm() {
  const premise = useSignal("");
  const title = useSignal("");
  const language = useSignal("");
  const shape = useShape();
  const kept = useKeptFields("premise", { premise, title, language, ...shape.fields });
  const work = useAction();

  async function begin() {
    const texts = { premise: premise.value, title: textOrNull(title), language: textOrNull(language) };
    await unwrap(api.POST("/api/v1/book", { body: { ...texts, ...shape.body() } }));
    kept.forget();
    await refreshBook();
  }

  const actions = (
    <>
      <span class="muted">
        {shape.length > 0 && `About ${formatNumber(shape.length)} words. You can change the shape later.`}
      </span>
      <Button kind="primary">Begin the book</Button>
    </>
  );
  return (
    <Form work={work} onSubmit={begin} actions={actions}>
      <Field
        label="Premise"
        value={premise}
        rows={4}
        required
        placeholder="A lighthouse keeper finds letters from a ship that sank forty years ago."
      />
      <div class="row">
        <Field label="Title" value={title} placeholder="Left to planning" />
        <Field label="Language" value={language} placeholder="As the premise" />
      </div>
      <div class="row">
        <ShapeFields {...shape.fields} />
      </div>
    </Form>
  );
}
