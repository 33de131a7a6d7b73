import { useSignal } from "@preact/signals";
import { startRun } from "../runs/run";
import { chapters } from "../state/book";
import { closeDialog } from "../state/panels";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Checkbox, Form, useAction } from "../ui/Form";
import { RadioGroup } from "../ui/RadioGroup";
import { chapterNumber } from "../write/currentChapter";

/** Has a model read a chapter or the whole book for continuity. */
export function ContinuityDialog() {
  const number = chapterNumber.value;
  const scopes = [
    {
      id: "chapter",
      label: `Chapter ${number}`,
      about: "Against the prose before it, and your bible, sheets and lore",
    },
    { id: "book", label: "The whole book", about: "Each chapter in the same way" },
  ].slice(chapters.value[number - 1]?.version ? 0 : 1);
  const scope = useSignal("book");
  const thorough = useSignal(false);
  const work = useAction();

  async function start() {
    await startRun({ command: "check", chapter: scope.value === "book" ? null : number, thorough: thorough.value });
    closeDialog();
  }

  const actions = (
    <>
      <span class="muted">What has been read is not paid for again.</span>
      <Button kind="primary">Read</Button>
    </>
  );
  return (
    <Dialog title="Read for continuity" onClose={closeDialog}>
      <Form work={work} onSubmit={start} actions={actions}>
        <RadioGroup label="What to read" choices={scopes} value={scope} />
        <Checkbox label="Thorough: leave nothing unread where the book outgrows the model’s window" value={thorough} />
      </Form>
    </Dialog>
  );
}
