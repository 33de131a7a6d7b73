import { signal, useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import type { ChapterStatus } from "../api/types";
import { revealPassage } from "../findings/locations";
import { chapters } from "../state/book";
import { useKeptFields } from "../state/keptFields";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Field, Form, useAction } from "../ui/Form";
import { focusChapter, focusScene, openResult, type SeenScene } from "./arrange";
import { moveChapterTo, retitleChapter } from "./chapterActions";
import { insertScene, moveScene } from "./sceneActions";

/** The question about a chapter or a scene that is being asked. */
export const structureDialog = signal<VNode | null>(null);
export const StructureDialog = () => structureDialog.value;

const close = () => (structureDialog.value = null);
const chapterOptions = () =>
  chapters.value.map(({ number, title }): [string, string] => [`${number}`, `${number} · ${title || "Untitled"}`]);

interface QuestionProps {
  title: string;
  verb: string;
  /** Makes the change, and gives what should follow once the dialog has closed. */
  answer: () => Promise<() => unknown>;
  children: ComponentChildren;
}

function Question({ title, verb, answer, children }: QuestionProps) {
  const work = useAction();
  async function submit() {
    const follow = await answer();
    close();
    await follow();
  }
  const actions = (
    <>
      <Button kind="quiet" onClick={close}>
        Cancel
      </Button>
      <Button kind="primary" disabled={work.busy.value}>
        {verb}
      </Button>
    </>
  );
  return (
    <Dialog title={title} onClose={close}>
      <Form work={work} onSubmit={submit} actions={actions}>
        {children}
      </Form>
    </Dialog>
  );
}

export function RetitleDialog({ chapter }: { chapter: ChapterStatus }) {
  const title = useSignal(chapter.title);
  const kept = useKeptFields(`title:${chapter.id}`, { title });
  async function answer() {
    await retitleChapter(chapter, title.value);
    kept.forget();
    return () => focusChapter(chapter.id);
  }
  return (
    <Question title={`Retitle chapter ${chapter.number}`} verb="Retitle" answer={answer}>
      <Field label="Title" value={title} />
    </Question>
  );
}

export function MoveChapterDialog({ chapter }: { chapter: ChapterStatus }) {
  const number = useSignal(`${chapter.number}`);
  async function answer() {
    await moveChapterTo(chapter.id, Number(number.value));
    return () => focusChapter(chapter.id);
  }
  return (
    <Question title={`Move chapter ${chapter.number}`} verb="Move" answer={answer}>
      <Field label="To the place of" value={number} options={chapterOptions()} hint="The chapters between make room." />
    </Question>
  );
}

const ENDS: [string, string][] = [
  ["last", "At its end"],
  ["first", "At its start"],
];

export function MoveSceneDialog({ chapter, at }: { chapter: ChapterStatus; at: SeenScene }) {
  const [number, end] = [useSignal(`${chapter.number}`), useSignal("last")];
  async function answer() {
    const to = chapters.value[Number(number.value) - 1] ?? chapter;
    const moved = await moveScene(at, to, end.value === "first" ? 1 : undefined);
    return () => openResult(moved).then(() => focusScene(moved));
  }
  return (
    <Question title={`Move scene ${at.scene}`} verb="Move" answer={answer}>
      <Field label="Into chapter" value={number} options={chapterOptions()} />
      <Field label="Where" value={end} options={ENDS} />
    </Question>
  );
}

export function NewSceneDialog({ at }: { at: SeenScene }) {
  const text = useSignal("");
  const kept = useKeptFields(`scene:${at.id}`, { text });
  async function answer() {
    const { chapter } = await insertScene(at, text.value);
    kept.forget();
    return () => revealPassage({ chapter, scene: at.scene, paragraph: 1, quote: "" });
  }
  return (
    <Question title={`New scene ${at.scene}`} verb="Add the scene" answer={answer}>
      <Field label="Its first words" value={text} rows={4} required hint="A line will do. You go on in the chapter." />
    </Question>
  );
}
