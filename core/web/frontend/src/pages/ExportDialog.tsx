import { useSignal } from "@preact/signals";
import { answer, api, upload } from "../api/client";
import { chapters, status } from "../state/book";
import { closeDialog } from "../state/panels";
import { useRemote } from "../state/remote";
import { tell } from "../state/toasts";
import { Button, FileButton } from "../ui/Button";
import { Choices } from "../ui/Choices";
import { Dialog } from "../ui/Dialog";
import { Check, Field, Form, numberIn, textIn, useWork } from "../ui/Form";
import { Message } from "../ui/States";
import { saveDraft } from "../write/current";

const FORMS = [
  { id: "epub", label: "EPUB", about: "For e-readers, with a table of contents" },
  { id: "docx", label: "Word", about: "In standard manuscript format, for agents and editors" },
  { id: "md", label: "Markdown", about: "One file, which imports back as it is" },
  { id: "txt", label: "Plain text", about: "The words alone" },
] as const;

export function ExportDialog() {
  const form = useSignal<(typeof FORMS)[number]["id"]>("epub");
  const author = useSignal("");
  const through = useSignal("");
  const bible = useSignal(false);
  const cover = useSignal<File | null>(null);
  const notices = useRemote(() => answer(api.GET("/api/v1/export/notices")));
  const work = useWork();

  async function download() {
    await saveDraft();
    const query = { bible: bible.value, through: numberIn(through), author: textIn(author) };
    const image = form.value === "epub" && cover.value;
    const file = await answer(
      image
        ? api.POST("/api/v1/export/epub", {
            params: { query: { ...query, filename: image.name } },
            parseAs: "blob",
            ...upload(image),
          })
        : api.GET("/api/v1/export", { params: { query: { ...query, format: form.value } }, parseAs: "blob" }),
    );
    const name = `${status.data.value?.title || "Untitled"}${bible.value ? ", story bible" : ""}.${form.value}`;
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    closeDialog();
    tell(`Exported ${name}`);
  }

  return (
    <Dialog title="Export" onClose={closeDialog}>
      <Form work={work} onSubmit={download} actions={<Button kind="primary">Download</Button>}>
        <Choices label="Format" choices={FORMS} value={form} />
        <div class="row">
          <Field label="Author" value={author} placeholder="Your name" />
          <Field label="Up to chapter" value={through} range={[1, chapters.value.length]} placeholder="The last" />
        </div>
        {form.value === "epub" && (
          <div class="file-choice">
            <FileButton accept=".png,.jpg,.jpeg" onFile={(file) => (cover.value = file)}>
              Choose a cover
            </FileButton>
            <span class="muted">{cover.value?.name ?? "Optional: a JPEG or PNG"}</span>
          </div>
        )}
        <Check label="The story bible instead: the canon up to that chapter, without secrets" value={bible} />
        {notices.data.value?.map((notice) => (
          <p key={notice} class="notice">
            <span>
              <Message text={notice} />
            </span>
          </p>
        ))}
      </Form>
    </Dialog>
  );
}
