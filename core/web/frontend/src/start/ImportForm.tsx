import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { api, unwrap, uploadOptions } from "../api/client";
import { refreshBook } from "../state/book";
import { useKeptFields } from "../state/keptFields";
import { Remote } from "../state/remote";
import { Button, FileButton } from "../ui/Button";
import { ErrorMessage } from "../ui/Feedback";
import { Field, Form, textOrNull, useAction } from "../ui/Form";
import { ImportOptions, useImportOptions } from "./ImportOptions";
import { ImportPreview } from "./ImportPreview";
import { IMPORT_MEGABYTES, packFiles, type Upload } from "./packFiles";

/** Previews how a manuscript splits into chapters, and imports it as it was previewed. */
export function ImportForm() {
  const upload = useSignal<Upload | null>(null);
  const title = useSignal("");
  const language = useSignal("");
  const join = useSignal<number[]>([]);
  const options = useImportOptions();
  const kept = useKeptFields("import", { title, language, splitAt: options.fields.splitAt });
  const work = useAction();
  const currentQuery = () => ({ ...options.query(), join: join.value });

  function send({ file, isFolder }: Upload, query: object) {
    const params = { query: { filename: file.name, folder: isFolder, ...query } };
    return unwrap(api.POST("/api/v1/book/import", { params, ...uploadOptions(file, IMPORT_MEGABYTES) }));
  }

  async function readPreview() {
    const [of, query] = [upload.value, currentQuery()];
    return of && { of, query, split: await send(of, { ...query, dry_run: true }) };
  }
  const preview = useMemo(() => new Remote(readPreview), []);
  const shown = !preview.error.value && preview.data.value?.of === upload.value ? preview.data.value : null;

  function previewAfresh() {
    join.value = [];
    return preview.reload();
  }

  const choose = (_first: File, files: File[]) =>
    work.run(async () => {
      upload.value = null;
      upload.value = await packFiles(files);
      await previewAfresh();
    });

  async function begin() {
    if (!shown || preview.busy.value) return;
    await send(shown.of, { ...shown.query, title: textOrNull(title), language: textOrNull(language) });
    kept.forget();
    await refreshBook();
  }

  const isReading = work.busy.value || preview.busy.value;
  const actions = (
    <>
      <span class="muted" role="status">
        {isReading ? "Reading it…" : "No model is called, and your files are not changed."}
      </span>
      <Button kind="primary" disabled={!shown || preview.busy.value}>
        Import
      </Button>
    </>
  );
  return (
    <Form work={work} onSubmit={begin} actions={actions}>
      <div class="file-choice">
        <FileButton picks="files" onFile={choose}>
          Choose files
        </FileButton>
        <FileButton picks="folder" onFile={choose}>
          Choose a folder
        </FileButton>
        <span class="muted">{upload.value?.label}</span>
      </div>
      {!shown && (
        <p class="muted">
          Word, OpenDocument, RTF, EPUB, HTML, Markdown or plain text, in one file or a file for each chapter. For
          Scrivener, novelWriter or Longform, choose the project’s folder or a zip of it. Up to {IMPORT_MEGABYTES} MB.
        </p>
      )}
      {upload.value && preview.error.value && <ErrorMessage message={preview.error.value} />}
      {shown && <ImportPreview split={shown.split} join={join} onChange={preview.reload} />}
      {upload.value && <ImportOptions options={options} isOpen={!!preview.error.value} onChange={previewAfresh} />}
      {shown && (
        <div class="row">
          <Field label="Title of the book" value={title} placeholder={shown.split.title ?? ""} />
          <Field label="Its language" value={language} placeholder={shown.split.language} />
        </div>
      )}
    </Form>
  );
}
