import { useSignal } from "@preact/signals";
import { api, unwrap, uploadOptions } from "../api/client";
import { chapters, status } from "../state/book";
import { closeDialog } from "../state/panels";
import { useRemote } from "../state/remote";
import { showToast } from "../state/toasts";
import { Button, FileButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Notices } from "../ui/Feedback";
import { Checkbox, Field, Form, numberOrNull, textOrNull, useAction } from "../ui/Form";
import { RadioGroup } from "../ui/RadioGroup";
import { saveDraft } from "../write/currentChapter";

const FORMS = [
  { id: "epub", label: "EPUB", about: "For e-readers, with a table of contents" },
  { id: "docx", label: "Word", about: "In standard manuscript format, for agents and editors" },
  { id: "md", label: "Markdown", about: "One file, which imports back as it is" },
  { id: "txt", label: "Plain text", about: "The words alone" },
] as const;

/** Downloads the book or its story bible in a chosen format. */
export function ExportDialog() {
  const form = useSignal<(typeof FORMS)[number]["id"]>("epub");
  const author = useSignal("");
  const through = useSignal("");
  const bible = useSignal(false);
  const cover = useSignal<File | null>(null);
  const notices = useRemote(
    () => unwrap(api.GET("/api/v1/export/notices", { params: { query: { bible: bible.value } } })),
    [bible.value],
  );
  const remembered = useRemote(() => unwrap(api.GET("/api/v1/story"))).data.value?.bible.author;
  const work = useAction();

  async function download() {
    await saveDraft();
    const query = { bible: bible.value, through: numberOrNull(through), author: textOrNull(author) };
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
    const name = `${status.data.value?.title || "Untitled"}${bible.value ? ", story bible" : ""}.${form.value}`;
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    closeDialog();
    showToast(`Exported ${name}`);
  }

  return (
    <Dialog title="Export" onClose={closeDialog}>
      <Form work={work} onSubmit={download} actions={<Button kind="primary">Download</Button>}>
        <RadioGroup label="Format" choices={FORMS} value={form} />
        <div class="row">
          <Field label="Author" value={author} placeholder={remembered || "Your name"} />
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
        <Checkbox label="The story bible instead: the canon up to that chapter, without secrets" value={bible} />
        <Notices notices={notices.data.value ?? []} />
      </Form>
    </Dialog>
  );
}
