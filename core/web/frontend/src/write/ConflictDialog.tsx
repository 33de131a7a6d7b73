import { api, unwrap } from "../api/client";
import { refreshBook } from "../state/book";
import { useRemote } from "../state/remote";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Loaded } from "../ui/Feedback";
import { Form, useAction } from "../ui/Form";
import { draft } from "./currentChapter";
import type { Draft } from "./draft";
import { SideBySide } from "./SideBySide";

/** Asks which text to keep when a chapter was changed elsewhere while it was being edited. */
export function ConflictDialog() {
  const open = draft.value;
  const newer = open?.showConflict.value && open.conflicting.value;
  return newer ? <Conflict draft={open} theirs={newer.text} /> : null;
}

function Conflict({ draft, theirs }: { draft: Draft; theirs: string }) {
  const body = { old: theirs, new: draft.text.value };
  const changes = useRemote(() => unwrap(api.POST("/api/v1/manuscript/compare", { body })), [theirs]);
  const work = useAction();
  const settle = (winner: "mine" | "theirs") => draft.resolveConflict(winner).then(refreshBook);
  const actions = (
    <>
      <span class="muted">Whichever you choose, the other is kept under Versions.</span>
      <Button onClick={() => work.run(() => settle("theirs"))}>Use the newer text</Button>
      <Button>Keep mine</Button>
    </>
  );
  return (
    <Dialog
      wide
      title={`Chapter ${draft.number} was changed while you edited it`}
      onClose={() => (draft.showConflict.value = false)}
    >
      <Form work={work} onSubmit={() => settle("mine")} actions={actions}>
        <div class="scrolling" tabIndex={-1} data-first>
          <Loaded remote={changes}>
            {(found) => <SideBySide changes={found} labels={["The newer text", "Mine"]} />}
          </Loaded>
        </div>
      </Form>
    </Dialog>
  );
}
