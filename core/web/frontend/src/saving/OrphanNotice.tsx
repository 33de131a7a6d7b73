import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { useRemote } from "../state/remote";
import { Button } from "../ui/Button";
import { formatDateTime } from "../ui/format";
import { readChapter, readsTheSame } from "../write/draft";
import { OrphanDialog } from "./OrphanDialog";
import { forgetOrphan, type Orphan } from "./unsavedTexts";

/** Offers text that was typed and never saved: its tab closed, its save was refused, or its chapter was deleted. */
export function OrphanNotice({ orphan }: { orphan: Orphan }) {
  const chapter = useRemote(() => readChapter(1, orphan.id)).data.value;
  const isOpen = useSignal(false);
  const number = chapter?.id === orphan.id ? chapter.number : null;
  const isSaved = !!chapter && number !== null && readsTheSame(chapter.text, orphan.text);
  useEffect(() => void (isSaved && forgetOrphan(orphan)), [isSaved]);
  if (!chapter || isSaved) return null;
  const when = orphan.typedAt ? ` (${formatDateTime(new Date(orphan.typedAt).toISOString())})` : "";
  return (
    <div class="notice">
      <p role="status">
        <b>Unsaved text was recovered for {number ? `chapter ${number}` : "a chapter that is now deleted"}</b>
        {when}. It is kept in this browser until you decide.
      </p>
      <Button onClick={() => (isOpen.value = true)}>Show the text</Button>
      {isOpen.value && <OrphanDialog orphan={orphan} number={number} onClose={() => (isOpen.value = false)} />}
    </div>
  );
}
