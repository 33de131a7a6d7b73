import { useSignal } from "@preact/signals";
import { api, unwrap } from "../api/client";
import { refreshBook, status } from "../state/book";
import { useKeptFields } from "../state/keptFields";
import { chapterLink, navigate } from "../state/route";
import { Button } from "../ui/Button";
import { Field, Form, textOrNull, useAction } from "../ui/Form";
import { chapterLoader, draft } from "../write/currentChapter";
import { readDrafted } from "../write/UnwrittenChapter";

/** Starts a book with no premise, and opens its first chapter to type in. */
export function BlankForm() {
  const title = useSignal("");
  const language = useSignal("");
  const kept = useKeptFields("blank", { title, language });
  const work = useAction();

  async function begin() {
    await unwrap(
      api.POST("/api/v1/book/blank", { body: { title: textOrNull(title), language: textOrNull(language) } }),
    );
    kept.forget();
    navigate(chapterLink(1));
    await refreshBook();
    await status.reload();
    const [opening] = await Promise.all([readDrafted(1), chapterLoader.reload()]);
    draft.value?.begin(opening);
  }

  const actions = (
    <>
      <span class="muted">No model is called. You can bring one in at any time.</span>
      <Button kind="primary">Open chapter 1</Button>
    </>
  );
  return (
    <Form work={work} onSubmit={begin} actions={actions}>
      <p>A blank page. Add chapters, people and notes as you go.</p>
      <div class="row">
        <Field label="Working title" value={title} placeholder="Untitled" />
        <Field label="Written in" value={language} placeholder="English" />
      </div>
    </Form>
  );
}
