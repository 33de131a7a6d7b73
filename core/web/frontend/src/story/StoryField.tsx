import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import { isConflict, messageOf } from "../api/client";
import { useWarningOnLeaving } from "../state/leaving";
import { tell } from "../state/toasts";
import { classes } from "../ui/format";
import { Failure } from "../ui/States";
import { type Path, setField } from "./story";

type Value = string | number | string[] | number[];

/** Characters in a line, for browsers that cannot fit a box to its text. */
const LINE = 60;

const withoutLine = (message: string) =>
  message.replace(/^story\/\S+, line \d+: (.)/, (_, first) => first.toUpperCase());

interface Props {
  path: Path;
  label: string;
  value: Value | undefined;
  /** For a list: what parts its items. */
  separator?: ", " | "\n";
  /** A `title` is one large line, and a `text` stands alone. Neither shows its label. */
  look?: "title" | "text";
  placeholder?: string;
  children?: ComponentChildren;
}

/** A field of the story files. It reads as text, and is saved when the focus leaves it. */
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
  useWarningOnLeaving(edit);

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
      problem.value = isConflict(error) ? "conflict" : withoutLine(messageOf(error));
      if (!document.getElementById(id)) tell(`${label} was not saved. ${messageOf(error)}`, { failed: true });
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
    <div class={classes("story-field", look)}>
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
        <Failure
          message={`This was changed elsewhere, to “${stored}”. Try again to replace that, or press Esc to keep it.`}
          retry={overwrite}
        />
      ) : (
        problem.value && <Failure message={problem.value} />
      )}
    </div>
  );
}
