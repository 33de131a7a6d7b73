import { api, unwrap } from "../api/client";
import type { ChapterStatus } from "../api/types";
import { revealPassage } from "../findings/locations";
import { chapters } from "../state/book";
import { route } from "../state/route";
import { story } from "../story/story";
import { draft } from "../write/currentChapter";
import {
  type Arranged,
  arrange,
  chapterWithId,
  cursorPlace,
  focusChapter,
  focusSoon,
  openResult,
  type SeenScene,
  type Side,
  seenChapter,
  seenText,
} from "./arrange";

/** Adds a chapter, and puts the focus where its first words would go. */
export async function insertChapter(side: Side, beside: number) {
  const body = { side, beside, title: "" };
  const added = await arrange(() => unwrap(api.POST("/api/v1/structure/chapters/insert", { body })));
  await Promise.all([openResult(added), story.reload()]);
  await focusSoon(
    route.value.page === "write"
      ? ".unwritten-chapter .offers > button:last-of-type"
      : `[data-card="${added.chapter_id}"] textarea`,
  );
}

export const appendChapter = () => insertChapter("after", chapters.value.at(-1)?.id ?? 0);

export async function moveChapter(id: number, side: Side, beside: number) {
  await arrange(() => unwrap(api.POST("/api/v1/structure/chapters/move", { body: { id, side, beside } })));
  await focusChapter(id);
}

/** Moves a chapter so that it has this number, if there is such a number. */
export async function moveChapterTo(id: number, number: number) {
  const [own, other] = [chapterWithId(id), chapters.value[number - 1]];
  if (own && other && own !== other) await moveChapter(id, number < own.number ? "before" : "after", other.id);
}

export const stepChapter = (id: number, step: number) => moveChapterTo(id, (chapterWithId(id)?.number ?? 0) + step);

export async function splitChapterAtCursor() {
  const place = cursorPlace();
  const send = () => unwrap(api.POST("/api/v1/structure/chapters/split", { body: { ...place(), scene: 1 } }));
  await revealResult(await arrange(send));
}

export async function splitChapterAt(at: SeenScene) {
  const body = () => ({ ...seenText(at), scene: at.scene });
  await revealResult(await arrange(() => unwrap(api.POST("/api/v1/structure/chapters/split", { body: body() }))));
}

export async function joinChapters(first: ChapterStatus, second: ChapterStatus) {
  const wasOpen = draft.value?.saved.value.id === second.id;
  const body = () => ({ ...seenChapter(first), next: seenChapter(second) });
  const joined = await arrange(() => unwrap(api.POST("/api/v1/structure/chapters/join", { body: body() })));
  if (wasOpen) await openResult(joined);
  await focusChapter(first.id);
}

export async function retitleChapter(chapter: ChapterStatus, title: string) {
  const body = () => ({ ...seenChapter(chapter), title });
  await arrange(() => unwrap(api.POST("/api/v1/structure/chapters/retitle", { body: body() })));
}

export async function deleteChapter(chapter: ChapterStatus) {
  const send = () => unwrap(api.POST("/api/v1/structure/chapters/delete", { body: seenChapter(chapter) }));
  await focusChapter((await arrange(send)).chapter_id);
}

/** Puts the cursor at the start of the scene that a change led to. */
export async function revealResult(result: Arranged) {
  await openResult(result);
  revealPassage({ chapter: result.chapter, scene: result.scene ?? 1, paragraph: 1, quote: "" });
}
