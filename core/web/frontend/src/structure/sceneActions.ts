import { api, unwrap } from "../api/client";
import type { ChapterStatus } from "../api/types";
import { chapters } from "../state/book";
import { draft } from "../write/currentChapter";
import {
  arrange,
  chapterWithId,
  cursorPlace,
  focusScene,
  openResult,
  type SeenScene,
  seenChapter,
  seenText,
} from "./arrange";
import { revealResult } from "./chapterActions";

/** Names a scene of the open chapter, as it is numbered now. */
export const openScene = (scene: number): SeenScene => ({
  id: draft.value?.saved.value.id ?? 0,
  scene,
  text: draft.value?.text.value ?? "",
  listed: draft.value?.scenes.value.length ?? 0,
});

const named = (at: SeenScene) => ({ ...seenText(at), scene: at.scene });

export const insertScene = (at: SeenScene, text: string) =>
  arrange(() => unwrap(api.POST("/api/v1/structure/scenes/insert", { body: { ...named(at), text } })));

/** Moves a scene so that it has the number `to_scene` in that chapter, or is its last. */
export function moveScene(at: SeenScene, to: ChapterStatus, to_scene?: number) {
  const body = () => ({ ...named(at), to: seenChapter(to), to_scene });
  return arrange(() => unwrap(api.POST("/api/v1/structure/scenes/move", { body: body() })));
}

/** Moves a scene by one place. From either end of its chapter, that is into the chapter beside it. */
export async function stepScene(at: SeenScene, step: number) {
  const [own, wanted] = [chapterWithId(at.id), at.scene + step];
  const staysIn = !!draft.value?.scenes.value[wanted - 1];
  const to = staysIn ? own : own && chapters.value[own.number - 1 + step];
  if (!to) return;
  const moved = await moveScene(at, to, staysIn ? wanted : step > 0 ? 1 : undefined);
  if (!staysIn) await openResult(moved);
  await focusScene(moved);
}

export async function splitSceneAtCursor() {
  const place = cursorPlace();
  await revealResult(await arrange(() => unwrap(api.POST("/api/v1/structure/scenes/split", { body: place() }))));
}

export async function joinScenes(at: SeenScene) {
  await focusScene(await arrange(() => unwrap(api.POST("/api/v1/structure/scenes/join", { body: named(at) }))));
}

export async function deleteScene(at: SeenScene) {
  await focusScene(await arrange(() => unwrap(api.POST("/api/v1/structure/scenes/delete", { body: named(at) }))));
}
