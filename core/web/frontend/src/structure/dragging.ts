/** Lets chapters and scenes be dragged to a new place. The row under the pointer is marked with `data-drop`. */

import type { ChapterStatus } from "../api/types";
import { inTurn, type SeenScene, type Side } from "./arrange";
import { moveChapter } from "./chapterActions";
import { moveScene, openScene } from "./sceneActions";

type Dragged = { chapter: ChapterStatus; at?: SeenScene };
type Drop = { mark: Side | "into"; move: () => Promise<unknown> };

let dragged: Dragged | null = null;
let marked: HTMLElement | null = null;

function mark(row: HTMLElement | null, how?: Drop["mark"]) {
  if (marked !== row) marked?.removeAttribute("data-drop");
  if (how) row?.setAttribute("data-drop", how);
  marked = row;
}

/** Makes an element the handle by which a chapter, or one of its scenes, is dragged. */
export const dragHandle = (chapter: ChapterStatus, scene?: number) => ({
  draggable: true,
  onDragStart({ dataTransfer, currentTarget }: DragEvent) {
    dragged = { chapter, at: scene ? openScene(scene) : undefined };
    // Without this, dropping it on the editor would paste the row's link.
    dataTransfer?.clearData();
    dataTransfer?.setData("application/x-saga-row", "");
    if (dataTransfer) dataTransfer.effectAllowed = "move";
    (currentTarget as HTMLElement).setAttribute("data-dragged", "");
  },
  onDragEnd({ currentTarget }: DragEvent) {
    (currentTarget as HTMLElement).removeAttribute("data-dragged");
    dragged = null;
    mark(null);
  },
});

/** Makes a chapter's row take a chapter on either side, and a scene at its end. */
export const chapterDropZone = (target: ChapterStatus) =>
  dropZone(({ chapter, at }, side) => {
    if (chapter.id === target.id) return;
    if (at) return { mark: "into", move: () => moveScene(at, target) };
    return { mark: side, move: () => moveChapter(chapter.id, side, target.id) };
  });

/** Makes a scene's row take another scene on either side. */
export const sceneDropZone = (scene: number) =>
  dropZone(({ chapter, at }, side) => {
    const number = scene + Number(side === "after") - Number(!!at && at.scene < scene);
    if (at && at.scene !== scene && at.scene !== number)
      return { mark: side, move: () => moveScene(at, chapter, number) };
  });

function dropZone(dropOf: (what: Dragged, side: Side) => Drop | undefined) {
  function find(event: DragEvent) {
    const { top, height } = (event.currentTarget as HTMLElement).getBoundingClientRect();
    const drop = dragged && dropOf(dragged, event.clientY < top + height / 2 ? "before" : "after");
    if (!drop) return;
    event.preventDefault();
    event.stopPropagation();
    return drop;
  }
  const over = (event: DragEvent) => {
    const drop = find(event);
    mark(drop ? (event.currentTarget as HTMLElement) : null, drop?.mark);
  };
  return {
    onDragEnter: over,
    onDragOver: over,
    onDragLeave({ currentTarget, relatedTarget }: DragEvent) {
      if (currentTarget === marked && !marked?.contains(relatedTarget as Node | null)) mark(null);
    },
    onDrop(event: DragEvent) {
      const drop = find(event);
      mark(null);
      if (drop) inTurn(drop.move);
    },
  };
}
