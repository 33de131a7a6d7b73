import { useSignal } from "@preact/signals";
import { nextUnwritten } from "../state/book";
import { useKeptFields } from "../state/keptFields";
import { closeDialog } from "../state/panels";
import { chapterLink, navigate } from "../state/route";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Checkbox, Field, Form, numberOrNull, useAction } from "../ui/Form";
import { RadioGroup } from "../ui/RadioGroup";
import { startRun } from "./run";
import { WritingCost } from "./WritingCost";

const PAUSES = [
  ["outline", "Once the outline is planned"],
  ["plan", "At each chapter’s scene plan"],
  ["chapter", "After each chapter"],
] as const;

/** Asks what the model should write, plan or check, and starts that run. */
export function WriteDialog() {
  const next = nextUnwritten.value;
  const goals = [
    { id: "some", label: next ? `Write on from chapter ${next}` : "Write more chapters", about: "As many as you say" },
    { id: "all", label: "Write to the end", about: "Every chapter that the outline has left" },
    { id: "plan", label: "Only plan", about: "Fill the blanks in the bible, cast and outline" },
    { id: "sync", label: "Check my edits", about: "Find what they contradict, and update facts and summaries" },
  ] as const;
  const goal = useSignal<(typeof goals)[number]["id"]>("some");
  const count = useSignal("1");
  const pauses = { outline: useSignal(false), plan: useSignal(false), chapter: useSignal(false) };
  useKeptFields("pauses", pauses);
  const work = useAction();

  async function start() {
    if (goal.value === "plan" || goal.value === "sync") {
      await startRun({ command: goal.value });
    } else {
      const pause_at = PAUSES.map(([kind]) => kind).filter((kind) => pauses[kind].value);
      await startRun({ command: "write", count: goal.value === "some" ? numberOrNull(count) : null, pause_at });
      if (next) navigate(chapterLink(next));
    }
    closeDialog();
  }

  const actions = (
    <>
      <span class="muted">Closing the tab does not stop it.</span>
      <Button kind="primary">Start</Button>
    </>
  );
  return (
    <Dialog title="Write with the model" onClose={closeDialog}>
      <Form work={work} onSubmit={start} actions={actions}>
        <RadioGroup label="What to do" choices={goals} value={goal} />
        {(goal.value === "some" || goal.value === "all") && (
          <div class="row">
            {goal.value === "some" && <Field label="Chapters" value={count} range={[1, 5000]} required />}
            <fieldset class="pauses">
              <legend>Wait for my approval</legend>
              {PAUSES.map(([kind, label]) => (
                <Checkbox key={kind} label={label} value={pauses[kind]} />
              ))}
            </fieldset>
          </div>
        )}
        {(goal.value === "some" || goal.value === "all") && <WritingCost isToTheEnd={goal.value === "all"} />}
      </Form>
    </Dialog>
  );
}
