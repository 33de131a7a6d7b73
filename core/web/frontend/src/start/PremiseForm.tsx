import { useSignal } from "@preact/signals";
import { api, unwrap } from "../api/client";
import { refreshBook } from "../state/book";
import { useKeptFields } from "../state/keptFields";
import { Button } from "../ui/Button";
import { Field, Form, numberOrNull, textOrNull, useAction } from "../ui/Form";
import { formatNumber } from "../ui/format";

/** Starts a book from a premise. */
export function PremiseForm() {
  const premise = useSignal("");
  const title = useSignal("");
  const language = useSignal("");
  const chapters = useSignal("12");
  const scenes = useSignal("3");
  const words = useSignal("1000");
  const kept = useKeptFields("premise", { premise, title, language, chapters, scenes, words });
  const work = useAction();

  async function begin() {
    const texts = { premise: premise.value, title: textOrNull(title), language: textOrNull(language) };
    const shape = { chapters: numberOrNull(chapters), scenes: numberOrNull(scenes), words: numberOrNull(words) };
    await unwrap(api.POST("/api/v1/book", { body: { ...texts, ...shape } }));
    kept.forget();
    await refreshBook();
  }

  const total = Number(chapters.value) * Number(scenes.value) * Number(words.value);
  const actions = (
    <>
      <span class="muted">{total > 0 && `About ${formatNumber(total)} words. You can change the shape later.`}</span>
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
        <Field label="Chapters" value={chapters} range={[1, 5000]} required />
        <Field label="Scenes in each" value={scenes} range={[1, 20]} required />
        <Field label="Words a scene" value={words} range={[20, 10000]} required />
      </div>
    </Form>
  );
}
