/** What can be done to a chapter and to a scene, as menus and as keys. */

import type { ChapterStatus } from "../api/types";
import { chapters } from "../state/book";
import { route } from "../state/route";
import { MOD } from "../ui/format";
import { draft } from "../write/currentChapter";
import { inTurn, type SeenScene } from "./arrange";
import * as chapterActions from "./chapterActions";
import { MoveChapterDialog, MoveSceneDialog, NewSceneDialog, RetitleDialog, structureDialog } from "./dialogs";
import type { MenuGroups, MenuItem } from "./RowMenu";
import * as sceneActions from "./sceneActions";

export const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

const item = (label: string, work: () => Promise<unknown>, details: Partial<MenuItem> = {}): MenuItem => ({
  label,
  choose: () => inTurn(work),
  ...details,
});

const asking = (label: string, dialog: typeof structureDialog.value, details: Partial<MenuItem> = {}): MenuItem => ({
  label,
  choose: () => (structureDialog.value = dialog),
  ...details,
});

export function chapterMenu(chapter: ChapterStatus): MenuGroups {
  const { id, number, locked } = chapter;
  const [previous, next] = [chapters.value[number - 2], chapters.value[number]];
  const hasCursor = route.value.page === "write" && draft.value?.saved.value.id === id && !!draft.value.text.value;
  return [
    [
      item("Add a chapter before", () => chapterActions.insertChapter("before", id)),
      item("Add a chapter after", () => chapterActions.insertChapter("after", id)),
      asking("Retitle…", <RetitleDialog chapter={chapter} />, { keys: "F2", disabled: locked }),
    ],
    [
      item("Move up", () => chapterActions.stepChapter(id, -1), { keys: "Alt ↑", disabled: !previous }),
      item("Move down", () => chapterActions.stepChapter(id, 1), { keys: "Alt ↓", disabled: !next }),
      asking("Move to…", <MoveChapterDialog chapter={chapter} />, { disabled: !previous && !next }),
    ],
    [
      item("Split at the cursor", chapterActions.splitChapterAtCursor, {
        keys: `${MOD} Alt N`,
        disabled: locked || !hasCursor,
      }),
      item("Join with the next", () => chapterActions.joinChapters(chapter, next as ChapterStatus), {
        disabled: locked || !next,
      }),
    ],
    [item("Delete", () => chapterActions.deleteChapter(chapter), { disabled: locked, isDanger: true })],
  ];
}

export function sceneMenu(chapter: ChapterStatus, at: SeenScene): MenuGroups {
  const [isFirst, isLast] = [at.scene === 1, at.scene === draft.value?.scenes.value.length];
  const [previous, next] = [chapters.value[chapter.number - 2], chapters.value[chapter.number]];
  const groups = [
    [
      asking("Add a scene before…", <NewSceneDialog at={at} />),
      asking("Add a scene after…", <NewSceneDialog at={{ ...at, scene: at.scene + 1 }} />),
    ],
    [
      item("Move up", () => sceneActions.stepScene(at, -1), { keys: "Alt ↑", disabled: isFirst && !previous }),
      item("Move down", () => sceneActions.stepScene(at, 1), { keys: "Alt ↓", disabled: isLast && !next }),
      asking("Move to a chapter…", <MoveSceneDialog chapter={chapter} at={at} />, { disabled: !previous && !next }),
    ],
    [
      item("Split at the cursor", sceneActions.splitSceneAtCursor, {
        keys: `${MOD} Alt B`,
        disabled: draft.value?.scene.value !== at.scene,
      }),
      item("Start a chapter here", () => chapterActions.splitChapterAt(at), { disabled: isFirst }),
      item("Join with the next", () => sceneActions.joinScenes(at), { disabled: isLast }),
    ],
    [item("Delete", () => sceneActions.deleteScene(at), { isDanger: true })],
  ];
  return groups.map((group) => group.map((each) => ({ ...each, disabled: each.disabled || chapter.locked })));
}

/** Answers Alt with an arrow, and F2, on a chapter's row. */
export function onChapterKey(event: KeyboardEvent, chapter: ChapterStatus) {
  if (event.key === "F2") structureDialog.value = <RetitleDialog chapter={chapter} />;
  onStepKey(event, (step) => chapterActions.stepChapter(chapter.id, step));
}

/** Answers Alt with an arrow on a scene's row. The scene is the one that has the focus once earlier moves are done. */
export function onSceneKey(event: KeyboardEvent) {
  onStepKey(event, async (step) => {
    const row = document.activeElement?.closest(".row")?.querySelector<HTMLElement>("[data-scene]");
    if (row) await sceneActions.stepScene(sceneActions.openScene(Number(row.dataset.scene)), step);
  });
}

function onStepKey(event: KeyboardEvent, move: (step: number) => Promise<unknown>) {
  const step = STEPS[event.key];
  if (!step || !event.altKey) return;
  event.preventDefault();
  if (!event.repeat) inTurn(() => move(step));
}

const atCursor = (split: () => Promise<unknown>) => () =>
  route.value.page === "write" && draft.value?.text.value && inTurn(split);

/** The shortcuts that work while typing, by key position. */
export const SPLIT_CHORDS = {
  KeyB: atCursor(sceneActions.splitSceneAtCursor),
  KeyN: atCursor(chapterActions.splitChapterAtCursor),
};
