import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useKeptFields } from "../state/keptFields";
import { tryChange } from "../state/toasts";
import { Button } from "../ui/Button";
import { Field, Form, numberOrNull, useAction } from "../ui/Form";
import { changeClue, clueOf, removeMark } from "./changes";
import type { Mark } from "./marks";
import { focusGrid, select } from "./selection";

interface Props {
  thread: string;
  column: number;
  last: number;
  /** The clue to change. Without one, the form adds a clue. */
  mark?: Mark;
  /** Other buttons, to stand beside the one that adds. */
  children?: ComponentChildren;
}

/** Words a clue, and says which chapter has it. */
export function ClueForm({ thread, column, last, mark, children }: Props) {
  const words = useSignal(mark?.text ?? "");
  const chapter = useSignal(String(column || ""));
  const kept = useKeptFields(`clue:${JSON.stringify([thread, mark?.text ?? column])}`, { words, chapter });
  const work = useAction();

  async function save() {
    const clue = { clue: words.value.trim(), chapter: numberOrNull(chapter) };
    if (!clue.clue) throw new Error("Say what is seen or heard.");
    await changeClue(thread, mark ? clueOf(mark) : null, clue, mark ? kept.forget : kept.discard);
    select({ thread, column: clue.chapter ?? 0, held: clue.clue });
    focusGrid();
  }
  const actions = mark ? (
    <>
      <Button kind="danger" onClick={() => tryChange(() => removeMark(thread, mark)).then(focusGrid)}>
        Remove
      </Button>
      <Button disabled={!kept.isChanged.value}>Save</Button>
    </>
  ) : (
    <>
      {children}
      <Button kind="primary">Add the clue</Button>
    </>
  );
  return (
    <Form label={mark ? `Change “${mark.text}”` : "Add a clue"} work={work} onSubmit={save} actions={actions}>
      <Field
        label={mark ? "Clue" : "New clue"}
        value={words}
        rows={1}
        placeholder="What is seen or heard, not what it means"
      />
      {mark && <Field label="Chapter" value={chapter} range={[1, last]} placeholder="Left to planning" />}
    </Form>
  );
}
