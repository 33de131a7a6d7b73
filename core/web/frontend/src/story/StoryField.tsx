import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import { errorMessage, fileMistake, isConflict } from "../api/client";
import { showToast } from "../state/toasts";
import { useUnsavedWarning } from "../state/unsavedWarning";
import { ErrorMessage } from "../ui/Feedback";
import { capitalised, classNames } from "../ui/format";
import { type Path, setField } from "./story";

type Value = string | number | string[] | number[];

/** Characters in a line, for browsers that cannot fit a box to its text. */
const LINE = 60;

/** Says why a value was refused, without the file and line, which the author does not see here. */
function describeRefusal(error: unknown) {
  const problem = fileMistake(error)?.problem;
  return problem ? `${capitalised(problem)}.` : errorMessage(error);
}

interface Props {
  path: Path;
  label: string;
  value: Value | undefined;
  /** For a list: what separates its items. */
  separator?: ", " | "\n";
  /** A `title` is one large line, and a `text` stands alone. Neither shows its label. */
  look?: "title" | "text";
  placeholder?: string;
  children?: ComponentChildren;
}

/** Edits one field of the story files. It looks like plain text, and is saved when the focus leaves it. */
export function StoryField({
  path,
  label,
  separator,
  value = separator ? [] : "",
  look,
  placeholder,
  children,
}: Props) {
  const id = useId();
  const stored = Array.isArray(value) ? value.join(separator) : String(value);
  const edit = useSignal<{ text: string; was: Value } | null>(null);
  const problem = useSignal<string | null>(null);
  useUnsavedWarning(edit);

  const sent = useRef<object | null>(null);

  async function save() {
    const saving = edit.value;
    if (!saving || sent.current === saving) return;
    sent.current = saving;
    const items = saving.text.split(separator === "\n" ? "\n" : /[,，]/).map((item) => item.trim());
    try {
      await setField(path, saving.was, separator ? items.filter(Boolean) : saving.text);
      problem.value = null;
      edit.value = edit.value === saving ? null : edit.value && { ...edit.value, was: latest.current.value };
    } catch (error) {
      sent.current = null;
      problem.value = isConflict(error) ? "conflict" : describeRefusal(error);
      if (!document.getElementById(id)) showToast(`${label} was not saved. ${errorMessage(error)}`, { failed: true });
    }
  }

  const latest = useRef({ save, value });
  latest.current = { save, value };
  useEffect(() => () => void latest.current.save(), []);

  function overwrite() {
    if (edit.value) edit.value = { ...edit.value, was: value };
    save();
  }

  return (
    <div class={classNames("story-field", look)}>
      <label for={id} class={look && "unseen"}>
        {label}
      </label>
      <textarea
        id={id}
        rows={Math.ceil(stored.length / LINE) || 1}
        value={edit.value?.text ?? stored}
        placeholder={placeholder ?? "Left to planning"}
        onInput={({ currentTarget }) => (edit.value = { text: currentTarget.value, was: edit.value?.was ?? value })}
        onBlur={save}
        onKeyDown={(event) => {
          const isDone =
            event.key === "Enter" && !event.isComposing && (look === "title" || event.ctrlKey || event.metaKey);
          if (event.key === "Escape") edit.value = problem.value = null;
          if (!isDone) return;
          event.preventDefault();
          save();
        }}
      />
      {children}
      {problem.value === "conflict" ? (
        <ErrorMessage
          message={`This was changed elsewhere, to “${stored}”. Try again to replace that, or press Esc to keep it.`}
          retry={overwrite}
        />
      ) : (
        problem.value && <ErrorMessage message={problem.value} />
      )}
    </div>
  );
}
