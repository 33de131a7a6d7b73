import { useSignal } from "@preact/signals";
import type { Schemas } from "../api/types";
import { startRun } from "../runs/run";
import { chapters } from "../state/book";
import { closeDialog } from "../state/panels";
import { useRemote } from "../state/remote";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Checkbox, Form, useAction } from "../ui/Form";
import { RadioGroup } from "../ui/RadioGroup";
import { chapterNumber } from "../write/currentChapter";
import { describeCost, fetchReading, reading } from "./readingState";

function withCost(about: string, state?: Schemas["ReadingState"]) {
  const unread = state?.offer.unread;
  if (unread?.estimate) return `${about} It ${describeCost(unread.estimate)}`;
  return state && !unread ? `${about} It has been read already.` : about;
}

/** Has a model read a chapter or the whole book for continuity. */
export function ContinuityDialog() {
  const number = chapterNumber.value;
  const ofChapter = useRemote(() => fetchReading(number), [number]).data.value;
  const scopes = [
    {
      id: "chapter",
      label: `Chapter ${number}`,
      about: withCost("Against the prose before it, and your bible, sheets and lore.", ofChapter),
    },
    { id: "book", label: "The whole book", about: withCost("Each chapter in the same way.", reading.data.value) },
  ].slice(chapters.value[number - 1]?.version ? 0 : 1);
  const scope = useSignal("book");
  const thorough = useSignal(false);
  const work = useAction();
  const edits = reading.data.value?.offer.edits?.estimate;

  async function start() {
    const isBook = scope.value === "book";
    // A thorough reading costs more than is shown here, so a long one asks with its own estimate.
    const agreed = !thorough.value && !!(isBook ? reading.data.value : ofChapter)?.offer.unread?.estimate;
    await startRun({
      command: "check",
      chapter: isBook ? null : number,
      thorough: thorough.value,
      agreed,
      edits_agreed: !!edits,
    });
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
        <Checkbox label="Thorough: in a long book, leave nothing unread. That can cost much more" value={thorough} />
        {edits && <p class="muted">Your edits are checked first, which {describeCost(edits)}</p>}
      </Form>
    </Dialog>
  );
}
