import { api, unwrap } from "../api/client";
import { useRemote } from "../state/remote";
import { chapterLink, navigate } from "../state/route";
import { showToast } from "../state/toasts";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { ErrorMessage, Loaded } from "../ui/Feedback";
import { useAction } from "../ui/Form";
import { chapterLoader, draft, saveDraft } from "../write/currentChapter";
import { SideBySide } from "../write/SideBySide";
import { DownloadText } from "./DownloadText";
import { focusManuscript } from "./focusManuscript";
import { forgetOrphan, keepOrphan, type Orphan, orphans } from "./unsavedTexts";

interface Props {
  orphan: Orphan;
  /** Its chapter's number, or null if that is deleted. */
  number: number | null;
  onClose: () => void;
}

/** Shows what was typed and never saved, to put into its chapter, download or discard. */
export function OrphanDialog({ orphan, number, onClose }: Props) {
  const body = { old: orphan.base, new: orphan.text };
  const changes = useRemote(() => unwrap(api.POST("/api/v1/manuscript/compare", { body })));
  const work = useAction();

  async function restore(number: number) {
    navigate(chapterLink(number));
    await chapterLoader.reload();
    if (!orphans.value.some(({ key }) => key === orphan.key)) return; // Opening the chapter has brought it back.
    await saveDraft();
    const open = draft.value;
    if (open?.saved.value.id !== orphan.id || open.isDirty.value) throw new Error("The chapter could not be opened.");
    open.adopt(orphan);
  }

  function discard() {
    forgetOrphan(orphan);
    showToast("The unsaved text is discarded.", { action: { label: "Undo", run: () => keepOrphan(orphan) } });
  }

  return (
    <Dialog wide title={`Unsaved text of ${number ? `chapter ${number}` : "a deleted chapter"}`} onClose={onClose}>
      <div class="form">
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: It scrolls, which must work by keyboard. */}
        <section class="scrolling" aria-label="What you typed" tabIndex={0} data-first>
          <Loaded remote={changes}>
            {(found) => <SideBySide changes={found} labels={["Before", "With what you typed"]} />}
          </Loaded>
        </section>
        {work.error.value && <ErrorMessage message={work.error.value} />}
        <div class="actions">
          <span class="muted">
            {number ? "The chapter’s newer changes are kept too." : "To put it back, undo the deletion under History."}
          </span>
          <Button kind="danger" onClick={discard}>
            Discard
          </Button>
          <DownloadText name="Unsaved text" text={() => orphan.text} />
          {number && (
            <Button kind="primary" onClick={() => work.run(() => restore(number).then(focusManuscript))}>
              Put it in the chapter
            </Button>
          )}
        </div>
      </div>
    </Dialog>
  );
}
