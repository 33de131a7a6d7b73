import { useSignal } from "@preact/signals";
import { answer, api, upload } from "../api/client";
import type { Schemas } from "../api/types";
import { refresh } from "../state/book";
import { Button, FileButton } from "../ui/Button";
import { Field, Form, textIn, useWork } from "../ui/Form";
import { counted, figure } from "../ui/format";
import { Message } from "../ui/States";

type Split = Schemas["ImportedManuscript"];

const send = (file: File, query: { dry_run?: boolean; title?: string | null }) =>
  answer(api.POST("/api/v1/book/import", { params: { query: { filename: file.name, ...query } }, ...upload(file) }));

export function ImportForm() {
  const chosen = useSignal<{ file: File; split: Split } | null>(null);
  const title = useSignal("");
  const work = useWork();

  const preview = (file: File) =>
    work.run(async () => {
      chosen.value = null;
      chosen.value = { file, split: await send(file, { dry_run: true }) };
      title.value = chosen.value.split.title || file.name.replace(/\.\w+$/, "");
    });

  async function begin() {
    if (!chosen.value) return;
    await send(chosen.value.file, { title: textIn(title) });
    await refresh();
  }

  const actions = (
    <>
      <span class="muted">{work.busy.value ? "Reading it…" : "No model is called, and your file is not changed."}</span>
      <Button kind="primary" disabled={!chosen.value}>
        Import
      </Button>
    </>
  );
  return (
    <Form work={work} onSubmit={begin} actions={actions}>
      <div class="file-choice">
        <FileButton accept=".txt,.md,.markdown,.docx,.epub" onFile={preview}>
          Choose a manuscript
        </FileButton>
        <span class="muted">{chosen.value?.file.name ?? "Text, Markdown, DOCX or EPUB, up to 50 MB"}</span>
      </div>
      {chosen.value && <Field label="Title of the book" value={title} />}
      {chosen.value && <Preview split={chosen.value.split} />}
    </Form>
  );
}

function Preview({ split }: { split: Split }) {
  const length = split.chapters.reduce((sum, chapter) => sum + chapter.length, 0);
  return (
    <>
      <p>
        It splits into {counted(split.chapters.length, "chapter")}, with a length of {figure(length)}.
      </p>
      {split.notices.map((notice) => (
        <p key={notice} class="notice">
          <span>
            <Message text={notice} />
          </span>
        </p>
      ))}
      <ol class="split">
        {split.chapters.map((chapter) => (
          <li key={chapter.number}>
            <b>{chapter.title || `Chapter ${chapter.number}`}</b>
            <i>{chapter.opening}…</i>
            <span>{figure(chapter.length)}</span>
          </li>
        ))}
      </ol>
    </>
  );
}
