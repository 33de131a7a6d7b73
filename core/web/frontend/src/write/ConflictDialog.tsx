import { answer, api } from "../api/client";
import { refresh } from "../state/book";
import { useRemote } from "../state/remote";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Form, useWork } from "../ui/Form";
import { Loaded } from "../ui/States";
import { draft } from "./current";
import type { Draft } from "./draft";
import { SideBySide } from "./SideBySide";

export function ConflictDialog() {
  const open = draft.value;
  const rival = open?.askAboutRival.value && open.rival.value;
  return rival ? <Conflict draft={open} theirs={rival.text} /> : null;
}

function Conflict({ draft, theirs }: { draft: Draft; theirs: string }) {
  const body = { old: theirs, new: draft.text.value };
  const changes = useRemote(() => answer(api.POST("/api/v1/manuscript/compare", { body })), [theirs]);
  const work = useWork();
  const settle = (winner: "mine" | "theirs") => draft.settle(winner).then(refresh);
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
      onClose={() => (draft.askAboutRival.value = false)}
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
