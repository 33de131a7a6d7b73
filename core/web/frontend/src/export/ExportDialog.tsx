import { useSignal } from "@preact/signals";
import { api, unwrap, uploadOptions } from "../api/client";
import { chapters, status } from "../state/book";
import { useKeptFields } from "../state/keptFields";
import { closeDialog } from "../state/panels";
import { useRemote } from "../state/remote";
import { readStored, writeStored } from "../state/storage";
import { showToast } from "../state/toasts";
import { Button, FileButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { ErrorMessage, Notices } from "../ui/Feedback";
import { Field, Form, numberOrNull, useAction } from "../ui/Form";
import { RadioGroup } from "../ui/RadioGroup";
import { saveFile } from "../ui/saveFile";
import { saveDraft } from "../write/currentChapter";

const FORMS = [
  { id: "epub", label: "EPUB", about: "For e-readers, with a table of contents" },
  { id: "docx", label: "Word", about: "In standard manuscript format, for agents and editors" },
  { id: "md", label: "Markdown", about: "One file, which imports back as it is" },
  { id: "txt", label: "Plain text", about: "The words alone" },
] as const;

const CONTENTS = [
  { id: "novel", label: "The novel", about: "Its chapters, without your comments" },
  { id: "bible", label: "The story bible", about: "Its people, places and events, for a reader. No secrets or plans" },
] as const;

type FormId = (typeof FORMS)[number]["id"];

/** Downloads the book or its story bible in a chosen format. */
export function ExportDialog() {
  const form = useSignal(FORMS.find(({ id }) => id === readStored<FormId>("export-format"))?.id ?? "epub");
  const contents = useSignal<(typeof CONTENTS)[number]["id"]>("novel");
  const author = useSignal("");
  const remembered = useSignal("");
  const through = useSignal("");
  const cover = useSignal<File | null>(null);
  const kept = useKeptFields("export", { author, remembered, through });
  const extent = () => ({ bible: contents.value === "bible", through: numberOrNull(through) });
  const notices = useRemote(
    () => saveDraft().then(() => unwrap(api.GET("/api/v1/export/notices", { params: { query: extent() } }))),
    [contents.value, through.value],
  );
  useRemote(async () => {
    const name = await unwrap(api.GET("/api/v1/export/author"));
    if (author.value === remembered.value) author.value = name;
    remembered.value = name;
  });
  const work = useAction();

  async function download() {
    await saveDraft();
    const query = { ...extent(), author: author.value === remembered.value ? null : author.value };
    const image = form.value === "epub" && cover.value;
    const file = await unwrap(
      image
        ? api.POST("/api/v1/export/epub", {
            params: { query: { ...query, filename: image.name } },
            parseAs: "blob",
            ...uploadOptions(image),
          })
        : api.GET("/api/v1/export", { params: { query: { ...query, format: form.value } }, parseAs: "blob" }),
    );
    const name = `${status.data.value?.title || "Untitled"}${query.bible ? ", story bible" : ""}.${form.value}`;
    saveFile(file, name);
    writeStored("export-format", form.value);
    kept.forget();
    closeDialog();
    showToast(`Exported ${name}`);
  }

  return (
    <Dialog title="Export" wide onClose={closeDialog}>
      <Form work={work} onSubmit={download} actions={<Button kind="primary">Download</Button>}>
        <div class="export-options">
          <RadioGroup label="Format" choices={FORMS} value={form} />
          <div class="form">
            <RadioGroup label="What to export" choices={CONTENTS} value={contents} />
            <div class="row">
              <Field label="Author" value={author} placeholder="Your name" />
              <Field label="Up to chapter" value={through} range={[1, chapters.value.length]} placeholder="The last" />
            </div>
            <small class="muted">A dedication or an afterword goes at the foot of the Bible page.</small>
            {form.value === "epub" && (
              <div class="file-choice">
                <FileButton accept=".png,.jpg,.jpeg" onFile={(file) => (cover.value = file)}>
                  Choose a cover
                </FileButton>
                <span class="muted">{cover.value?.name ?? "Optional: a JPEG or PNG"}</span>
                {cover.value && <Button icon="close" label="Remove the cover" onClick={() => (cover.value = null)} />}
              </div>
            )}
          </div>
        </div>
        {notices.error.value
          ? notices.error.value !== work.error.value && <ErrorMessage message={notices.error.value} />
          : !!notices.data.value?.length && <LeftOut notices={notices.data.value} />}
      </Form>
    </Dialog>
  );
}

function LeftOut({ notices }: { notices: string[] }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section class="export-notices" aria-label="What is left out" tabIndex={0}>
      <Notices notices={notices} />
    </section>
  );
}
