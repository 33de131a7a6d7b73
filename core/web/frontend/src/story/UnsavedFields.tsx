import { useEffect } from "preact/hooks";
import { warnIfUnsaved } from "../state/unsavedWarning";
import { Button } from "../ui/Button";
import { Message } from "../ui/Feedback";
import { discardEdit, fieldEdits, restoreEdits, saveEdit, shownFields } from "./fieldEdits";

/** Shows each refused edit of the story whose field is not on the page, with its text, so that none goes unnoticed. */
export function UnsavedFields() {
  useEffect(() => {
    restoreEdits();
    return warnIfUnsaved(() => Object.values(fieldEdits.peek()).some(({ problem }) => !problem));
  }, []);
  const refused = Object.entries(fieldEdits.value).filter(([key, edit]) => edit.problem && !shownFields.has(key));
  return (
    <>
      {refused.map(([key, { label, text, link, problem, isConflict }]) => (
        <div key={key} class="notice failure unsaved-field" role="alert">
          <p>
            <Message text={`“${label}” is not saved. ${isConflict ? "It was changed elsewhere." : problem}`} />
          </p>
          <textarea aria-label={`What you typed for “${label}”`} readOnly rows={1} value={text} />
          <a href={link}>Go to it</a>
          {!isConflict && <Button onClick={() => saveEdit(key)}>Try again</Button>}
          <Button onClick={() => discardEdit(key)}>Discard</Button>
        </div>
      ))}
    </>
  );
}
