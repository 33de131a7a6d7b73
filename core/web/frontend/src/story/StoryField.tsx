import { useComputed } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect } from "preact/hooks";
import { Button } from "../ui/Button";
import { Message } from "../ui/Feedback";
import { classNames } from "../ui/format";
import { discardEdit, fieldEdits, fieldKey, markShown, saveEdit, setEdit } from "./fieldEdits";
import type { Path } from "./story";

/** Characters in a line, for browsers that cannot fit a box to its text. */
const LINE = 60;

interface Props {
  path: Path;
  label: string;
  value: string | number | string[] | number[] | undefined;
  /** For a list: what is shown between its items. The engine reads them back. */
  separator?: ", " | "\n";
  /** A `title` is one large line, and a `text` stands alone. Neither shows its label. */
  look?: "title" | "text";
  placeholder?: string;
  children?: ComponentChildren;
}

/** Edits one field of the story files. It looks like plain text, and is saved when the focus leaves it. */
export function StoryField(props: Props) {
  const key = fieldKey(props.path);
  return <KeyedField key={key} name={key} {...props} />;
}

function KeyedField({ name, label, separator, value = "", look, placeholder, children }: Props & { name: string }) {
  const id = useId();
  const stored = Array.isArray(value) ? value.join(separator) : String(value);
  const edit = useComputed(() => fieldEdits.value[name]).value;
  const save = () => fieldEdits.peek()[name] && saveEdit(name);

  useLayoutEffect(() => {
    markShown(name, true);
    return () => {
      markShown(name, false);
      save();
    };
  }, []);

  return (
    <div class={classNames("story-field", look)}>
      <label for={id} class={look && "unseen"}>
        {label}
      </label>
      <textarea
        id={id}
        rows={Math.ceil(stored.length / LINE) || 1}
        value={edit?.text ?? stored}
        placeholder={placeholder ?? "Left to planning"}
        aria-invalid={!!edit?.problem}
        aria-describedby={edit?.problem && `${id}-problem`}
        onInput={({ currentTarget }) =>
          setEdit(name, {
            was: value,
            ...fieldEdits.peek()[name],
            label,
            link: location.hash,
            text: currentTarget.value,
          })
        }
        onBlur={save}
        onKeyDown={(event) => {
          const isDone =
            event.key === "Enter" && !event.isComposing && (look === "title" || event.ctrlKey || event.metaKey);
          if (!isDone) return;
          event.preventDefault();
          save();
        }}
      />
      {children}
      {edit?.problem && (
        <div id={`${id}-problem`} class="notice failure" role="alert">
          <p>
            {edit.isConflict ? (
              `Not saved: this was ${stored ? `changed elsewhere, to “${stored}”` : "cleared elsewhere"}.`
            ) : (
              <Message text={`Not saved. ${edit.problem}`} />
            )}
          </p>
          {edit.isConflict && <Button onClick={() => saveEdit(name, true)}>Keep mine</Button>}
          <Button onClick={() => discardEdit(name)}>{edit.isConflict ? "Keep that" : "Discard"}</Button>
        </div>
      )}
    </div>
  );
}
