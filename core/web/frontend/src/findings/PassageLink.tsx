import { closeDialog } from "../state/panels";
import { type Passage, revealPassage } from "./locations";

/** Opens the manuscript at a quote. */
export function PassageLink({ passage }: { passage: Passage }) {
  const { chapter, scene, paragraph } = passage;
  if (!chapter) return <span class="place">From the start</span>;
  function open() {
    closeDialog();
    revealPassage(passage);
  }
  return (
    <button type="button" class="place" onClick={open}>
      Chapter {chapter}
      {scene > 0 && `, scene ${scene}`}
      {paragraph > 0 && `, ¶\u00a0${paragraph}`}
    </button>
  );
}
