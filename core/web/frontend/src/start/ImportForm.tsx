import { useSignal } from "@preact/signals";
import { api, unwrap, uploadOptions } from "../api/client";
import type { Schemas } from "../api/types";
import { refreshBook } from "../state/book";
import { Button, FileButton } from "../ui/Button";
import { Notices } from "../ui/Feedback";
import { Field, Form, textOrNull, useAction } from "../ui/Form";
import { counted, formatNumber } from "../ui/format";

type Split = Schemas["ImportedManuscript"];

const send = (file: File, query: { dry_run?: boolean; title?: string | null }) =>
  unwrap(
    api.POST("/api/v1/book/import", { params: { query: { filename: file.name, ...query } }, ...uploadOptions(file) }),
  );

/** Previews how a manuscript splits into chapters, and imports it. */
export function ImportForm() {
  const chosen = useSignal<{ file: File; split: Split } | null>(null);
  const title = useSignal("");
  const work = useAction();

  const preview = (file: File) =>
    work.run(async () => {
      chosen.value = null;
      chosen.value = { file, split: await send(file, { dry_run: true }) };
      title.value = chosen.value.split.title || file.name.replace(/\.\w+$/, "");
    });

  async function begin() {
    if (!chosen.value) return;
    await send(chosen.value.file, { title: textOrNull(title) });
    await refreshBook();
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
        <FileButton accept=".txt,.md,.markdown,.docx,.odt,.fodt,.rtf,.epub,.html,.htm,.zip" onFile={preview}>
          Choose a manuscript
        </FileButton>
        <span class="muted">
          {chosen.value?.file.name ?? "Text, Markdown, DOCX, ODT, RTF, EPUB or a zipped project, up to 50 MB"}
        </span>
      </div>
      {chosen.value && <Field label="Title of the book" value={title} />}
      {chosen.value && <ImportPreview split={chosen.value.split} />}
    </Form>
  );
}

function ImportPreview({ split }: { split: Split }) {
  const length = split.chapters.reduce((sum, chapter) => sum + chapter.length, 0);
  const leftOut = split.left_out.map(
    ({ what, reason, kept_in }) =>
      `Left out: ${what}, because ${reason}.${kept_in ? ` It is kept in ${kept_in}.` : ""}`,
  );
  return (
    <>
      <p>
        It splits into {counted(split.chapters.length, "chapter")}, with a length of {formatNumber(length)}.
      </p>
      {split.lore.length > 0 && <p>These notes become lore: {split.lore.map((note) => note.title).join(", ")}.</p>}
      <Notices notices={[...split.notices, ...leftOut]} />
      <ol class="split">
        {split.chapters.map((chapter) => (
          <li key={chapter.number}>
            <b>{chapter.title || `Chapter ${chapter.number}`}</b>
            <i>{chapter.opening}…</i>
            <span>{formatNumber(chapter.length)}</span>
          </li>
        ))}
      </ol>
    </>
  );
}
