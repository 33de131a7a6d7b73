import type { ChapterStatus } from "../api/types";
import { revealPassage } from "../findings/locations";
import { formatNumber } from "../ui/format";
import { draft } from "../write/currentChapter";
import { dragHandle, sceneDropZone } from "./dragging";
import { onSceneKey, sceneMenu } from "./menus";
import { onRowContextMenu, RowMenuButton } from "./RowMenu";
import { openScene } from "./sceneActions";

/** Lists the open chapter's scenes, each with its length and its menu. */
export function SceneList({ chapter }: { chapter: ChapterStatus }) {
  const open = draft.value;
  if (open?.saved.value.id !== chapter.id || !open.scenes.value.length) return null;
  return (
    <ol class="scenes" aria-label="Scenes" onKeyDown={onSceneKey}>
      {open.scenes.value.map(({ number: scene, opening, length }) => {
        const target = open.saved.value.cards[scene - 1]?.target_length;
        return (
          <li key={scene} class="row" onContextMenu={onRowContextMenu} {...sceneDropZone(scene)}>
            <button
              type="button"
              data-scene={scene}
              aria-current={open.scene.value === scene}
              onClick={() => revealPassage({ chapter: chapter.number, scene, paragraph: 1, quote: "" })}
              {...dragHandle(chapter, scene)}
            >
              <span class="title">{opening}</span>
              <small>
                {formatNumber(length)}
                {!!target && ` / ${formatNumber(target)}`}
              </small>
            </button>
            <RowMenuButton
              name={`Options for scene ${scene}`}
              groups={() => sceneMenu(chapter, openScene(scene))}
              isLocked={chapter.locked}
            />
          </li>
        );
      })}
    </ol>
  );
}
