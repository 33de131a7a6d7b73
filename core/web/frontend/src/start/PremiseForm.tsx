import { useSignal } from "@preact/signals";
import { answer, api } from "../api/client";
import { refresh } from "../state/book";
import { Button } from "../ui/Button";
import { Field, Form, numberIn, textIn, useWork } from "../ui/Form";
import { figure } from "../ui/format";

export function PremiseForm() {
  const premise = useSignal("");
  const title = useSignal("");
  const language = useSignal("");
  const chapters = useSignal("12");
  const scenes = useSignal("3");
  const words = useSignal("1000");
  const work = useWork();

  async function begin() {
    const texts = { premise: premise.value, title: textIn(title), language: textIn(language) };
    const shape = { chapters: numberIn(chapters), scenes: numberIn(scenes), words: numberIn(words) };
    await answer(api.POST("/api/v1/book", { body: { ...texts, ...shape } }));
    await refresh();
  }

  const total = Number(chapters.value) * Number(scenes.value) * Number(words.value);
  const actions = (
    <>
      <span class="muted">{total > 0 && `About ${figure(total)} words. You can change the shape later.`}</span>
      <Button kind="primary">Begin the book</Button>
    </>
  );
  return (
    <Form work={work} onSubmit={begin} actions={actions}>
      <Field
        label="Premise"
        value={premise}
        rows={5}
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
