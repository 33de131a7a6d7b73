import { useSignal } from "@preact/signals";
import { paragraphAt } from "../editor/scenes";
import { startRun } from "../runs/run";
import { unit } from "../state/book";
import { sidebarTab } from "../state/panels";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Field, Form, numberOrNull, useAction } from "../ui/Form";
import { humanise } from "../ui/format";
import { rewriteMode } from "./currentChapter";
import type { Draft } from "./draft";

const EXCERPT = 220;

/** Works out what to rewrite: the whole paragraphs that the selection touches in its first scene. */
function rewriteTarget(draft: Draft, continues: boolean) {
  const [scenes, { from, to }] = [draft.scenes.value, draft.selection.value];
  const [start, end] = [paragraphAt(scenes, from), paragraphAt(scenes, Math.max(from, to - 1))];
  const { scene } = continues ? end : start;
  const spans = scenes[scene - 1]?.paragraphs ?? [];
  const between = (first: number, last: number) => draft.text.value.slice(spans[first - 1]?.from, spans[last - 1]?.to);
  if (continues) {
    const text = between(end.paragraph, end.paragraph);
    const paragraphs = end.paragraph < spans.length ? [end.paragraph, end.paragraph] : null;
    return {
      scene,
      paragraphs,
      title: `Continue scene ${scene}`,
      excerpt: text.length > EXCERPT ? `…${text.slice(-EXCERPT)}` : text,
    };
  }
  const [first, last] =
    from === to ? [1, spans.length] : [start.paragraph, end.scene === scene ? end.paragraph : spans.length];
  const text = between(first, last);
  const part = from === to ? "" : first === last ? `paragraph ${first} of ` : `paragraphs ${first} to ${last} of `;
  const excerpt = text.length > 2 * EXCERPT ? `${text.slice(0, EXCERPT)} … ${text.slice(-EXCERPT)}` : text;
  return { scene, paragraphs: part ? [first, last] : null, title: `Rewrite ${part}scene ${scene}`, excerpt };
}

/** Has the model rewrite the selection or the scene, or continue from the cursor. */
export function RewriteDialog({ draft, continues }: { draft: Draft; continues: boolean }) {
  const note = useSignal("");
  const words = useSignal(continues ? "200" : "");
  const takes = useSignal("1");
  const work = useAction();
  const { scene, paragraphs, title, excerpt } = rewriteTarget(draft, continues);
  const close = () => (rewriteMode.value = null);

  async function start() {
    const wishes = { note: note.value, words: numberOrNull(words), takes: Number(takes.value) };
    await startRun({ command: "rewrite", chapter: draft.number, scene, paragraphs, continues, ...wishes });
    sidebarTab.value = "run";
    close();
  }

  const actions = (
    <>
      <span class="muted">The present text is kept as a version.</span>
      <Button kind="primary">{continues ? "Continue" : "Rewrite"}</Button>
    </>
  );
  return (
    <Dialog title={title} onClose={close}>
      <Form work={work} onSubmit={start} actions={actions}>
        <blockquote>{excerpt}</blockquote>
        <Field label="Note" value={note} rows={3} placeholder={continues ? "What happens next?" : "Make her refuse."} />
        <div class="row">
          <Field label={humanise(unit.value)} value={words} range={[20, 10000]} placeholder="As it is" />
          <Field label="Takes to choose from" value={takes} range={[1, 5]} required />
        </div>
      </Form>
    </Dialog>
  );
}
