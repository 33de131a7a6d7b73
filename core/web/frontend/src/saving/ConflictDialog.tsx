import type { Change } from "../api/types";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { ErrorMessage } from "../ui/Feedback";
import { useAction } from "../ui/Form";
import type { Draft, Side } from "../write/draft";
import { SideBySide } from "../write/SideBySide";
import { focusManuscript } from "./focusManuscript";

/** Asks which wording to keep of the paragraphs that were changed both here and elsewhere. No button has the focus. */
export function ConflictDialog({ draft, clashes, onClose }: { draft: Draft; clashes: Change[]; onClose: () => void }) {
  const work = useAction();
  const choose = (side: Side) => () => work.run(() => draft.resolveConflict(side).then(focusManuscript));
  return (
    <Dialog wide title={`Chapter ${draft.number} was changed while you edited it`} onClose={onClose}>
      <div class="form">
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: It scrolls, which must work by keyboard. */}
        <section class="scrolling" aria-label="Both wordings" tabIndex={0} data-first>
          <SideBySide changes={clashes} labels={["The newer text", "Mine"]} />
        </section>
        {work.error.value && <ErrorMessage message={work.error.value} />}
        <div class="actions">
          <span class="muted">All other changes are merged. What you turn down is kept under Versions.</span>
          <Button onClick={choose("theirs")}>Use the newer text</Button>
          <Button onClick={choose("both")}>Keep both</Button>
          <Button onClick={choose("mine")}>Keep mine</Button>
        </div>
      </div>
    </Dialog>
  );
}
