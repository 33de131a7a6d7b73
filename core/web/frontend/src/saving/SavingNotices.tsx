import { useSignal } from "@preact/signals";
import type { Change } from "../api/types";
import { Button } from "../ui/Button";
import { Message } from "../ui/Feedback";
import { counted } from "../ui/format";
import { draft } from "../write/currentChapter";
import type { Draft } from "../write/draft";
import { ConflictDialog } from "./ConflictDialog";
import { DownloadText } from "./DownloadText";
import { OrphanNotice } from "./OrphanNotice";
import { orphans } from "./unsavedTexts";

/** The others come up as these are dealt with. */
const ORPHANS_SHOWN = 2;

/** Says, on every page, what is not saved and why. Nothing here takes the focus, so the author can type on. */
export function SavingNotices() {
  const open = draft.value;
  if (!open) return null;
  const conflict = open.conflicting.value;
  return (
    <section class="saving-notices" aria-label="Unsaved text">
      {conflict && <ConflictNotice key={open.saved.value.id} draft={open} clashes={conflict.clashes} />}
      {(open.problem.value || !open.isStored.value) && <ProblemNotice draft={open} />}
      {orphans.value.slice(0, ORPHANS_SHOWN).map((orphan) => (
        <OrphanNotice key={orphan.key} orphan={orphan} />
      ))}
    </section>
  );
}

function ConflictNotice({ draft, clashes }: { draft: Draft; clashes: Change[] }) {
  const isOpen = useSignal(false);
  return (
    <div class="notice">
      <p role="alert">
        <b>Chapter {draft.number} is not saved yet.</b> You edited {counted(clashes.length, "passage")} that{" "}
        {clashes.length > 1 ? "were" : "was"} also changed elsewhere. You can type on, and choose when you are ready.
      </p>
      <Button onClick={() => (isOpen.value = true)}>Compare and choose</Button>
      {isOpen.value && <ConflictDialog draft={draft} clashes={clashes} onClose={() => (isOpen.value = false)} />}
    </div>
  );
}

function ProblemNotice({ draft }: { draft: Draft }) {
  const [problem, isStored] = [draft.problem.value, draft.isStored.value];
  const layout = draft.layout.data.value;
  const isEmptied = layout?.text === draft.text.value && !layout.scenes.length && draft.saved.value.version !== null;
  const whereItIs = isStored
    ? "Your text is kept in this browser."
    : problem || draft.conflicting.value
      ? "This browser has no room to keep your text, so leave this tab open, or download a copy."
      : "This browser has no room to keep unsaved text, so it is saved whenever you pause.";
  return (
    <div class={problem ? "notice failure" : "notice"}>
      <p role="alert">
        {problem && (
          <>
            <b>Chapter {draft.number} is not saved yet.</b> <Message text={problem} />{" "}
          </>
        )}
        {whereItIs}
      </p>
      {isEmptied ? (
        <Button onClick={() => draft.discardChanges()}>Bring back the saved text</Button>
      ) : (
        <DownloadText name={`Chapter ${draft.number}`} text={() => draft.text.value} />
      )}
    </div>
  );
}
