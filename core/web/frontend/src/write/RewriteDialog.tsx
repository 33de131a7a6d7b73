import { useSignal } from "@preact/signals";
import { type Layout, paragraphAt, type Span } from "../editor/layout";
import { startRun } from "../runs/run";
import { unit } from "../state/book";
import { useKeptFields } from "../state/keptFields";
import { sidebarTab } from "../state/panels";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Field, Form, numberOrNull, useAction } from "../ui/Form";
import { humanise } from "../ui/format";
import { rewriteMode, saveDraft } from "./currentChapter";
import type { Draft } from "./draft";

const EXCERPT = 220;

/** Works out what to rewrite: the whole paragraphs that the selection has a part of, in its first scene. */
function rewriteTarget({ text, scenes }: Layout, { from, to }: Span, continues: boolean) {
  const isSelected = (span: Span) => span.from < to && span.to > from && from < to;
  const touched = continues ? [] : scenes.filter(({ paragraphs }) => paragraphs.some(isSelected));
  const cursor = paragraphAt(scenes, continues ? Math.max(from, to - 1) : from);
  const scene = touched[0]?.number ?? cursor.scene;
  const spans = scenes[scene - 1]?.paragraphs ?? [];
  const between = (first: number, last: number) => text.slice(spans[first - 1]?.from, spans[last - 1]?.to);
  if (continues) {
    const before = between(cursor.paragraph, cursor.paragraph);
    return {
      scene,
      paragraphs: cursor.paragraph < spans.length ? [cursor.paragraph, cursor.paragraph] : null,
      title: `Continue scene ${scene}`,
      excerpt: before.length > EXCERPT ? `…${before.slice(-EXCERPT)}` : before,
    };
  }
  const [first, last] = touched.length
    ? [spans.findIndex(isSelected) + 1, spans.findLastIndex(isSelected) + 1]
    : [1, spans.length];
  const prose = between(first, last);
  const part = !touched.length ? "" : first === last ? `paragraph ${first} of ` : `paragraphs ${first} to ${last} of `;
  return {
    scene,
    paragraphs: part ? [first, last] : null,
    title: `Rewrite ${part}scene ${scene}`,
    excerpt: prose.length > 2 * EXCERPT ? `${prose.slice(0, EXCERPT)} … ${prose.slice(-EXCERPT)}` : prose,
    isCut: touched.length > 1,
  };
}

/** Has the model rewrite the selection or the scene, or continue from the cursor. */
export function RewriteDialog({ draft, continues }: { draft: Draft; continues: boolean }) {
  const note = useSignal("");
  const words = useSignal(continues ? "200" : "");
  const takes = useSignal("1");
  const kept = useKeptFields(`${continues ? "continue" : "rewrite"}:${draft.saved.value.id}`, { note });
  const work = useAction();
  const layout = draft.layout.data.value;
  const shown = layout?.text === draft.text.value ? rewriteTarget(layout, draft.selection.value, continues) : null;
  const close = () => (rewriteMode.value = null);

  async function start() {
    await saveDraft(); // A save may bring in what was changed elsewhere, which moves the paragraphs.
    const { scene, paragraphs } = rewriteTarget(await draft.layout.current(), draft.selection.value, continues);
    const wishes = { note: note.value, words: numberOrNull(words), takes: Number(takes.value) };
    await startRun({ command: "rewrite", chapter: draft.number, scene, paragraphs, continues, ...wishes });
    kept.forget();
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
    <Dialog title={shown?.title ?? (continues ? "Continue" : "Rewrite")} onClose={close}>
      <Form work={work} onSubmit={start} actions={actions}>
        <blockquote>{shown?.excerpt ?? "…"}</blockquote>
        {shown?.isCut && <p class="muted">One scene is rewritten at a time, so the rest of your selection stays.</p>}
        <Field label="Note" value={note} rows={3} placeholder={continues ? "What happens next?" : "Make her refuse."} />
        <div class="row">
          <Field label={humanise(unit.value)} value={words} range={[20, 10000]} placeholder="As it is" />
          <Field label="Takes to choose from" value={takes} range={[1, 5]} required />
        </div>
      </Form>
    </Dialog>
  );
}
