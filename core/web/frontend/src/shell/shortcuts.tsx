import { useEffect } from "preact/hooks";
import { openFind } from "../find/search";
import { revealFindingFrom } from "../findings/locations";
import { chapters } from "../state/book";
import { closeDialog, openDialog, showSidebar, toggleList, toggleSidebar } from "../state/panels";
import { chapterLink, navigate } from "../state/route";
import { showToast } from "../state/toasts";
import { SPLIT_CHORDS } from "../structure/menus";
import { Dialog } from "../ui/Dialog";
import { MOD } from "../ui/format";
import { chapterNumber, draft } from "../write/currentChapter";
import { PAGE_LINKS } from "./TopBar";

/** Shortcuts with Ctrl or ⌘ and Alt, by key position. They work while typing, and clash with none of the browser's. */
const CHORDS: Record<string, () => unknown> = {
  Comma: () => openChapter(chapterNumber.value - 1),
  Period: () => openChapter(chapterNumber.value + 1),
  BracketLeft: toggleList,
  BracketRight: toggleSidebar,
  ...SPLIT_CHORDS,
  KeyR: () => openDialog("review"),
  KeyW: () => openDialog("write"),
  KeyZ: () => openDialog("history"),
  KeyK: () => showSidebar("lore"),
  ...Object.fromEntries(PAGE_LINKS.map(([page], index) => [`Digit${index + 1}`, () => navigate(`#/${page}`)])),
};

const SHORTCUT_HELP = [
  [`${MOD} S`, "Save the chapter"],
  [`${MOD} I`, "Italics"],
  [`${MOD} B`, "Bold"],
  [`${MOD} E`, "Rewrite the selection or the scene"],
  [`${MOD} Enter`, "Continue from the cursor"],
  [`${MOD} F`, "Find in this chapter"],
  [`${MOD} Shift F`, "Find and replace in the book"],
  [`${MOD} K`, "What is known of the name at the cursor"],
  ["F8", "Go to the next finding"],
  [`${MOD} Alt B`, "Start a new scene at the cursor"],
  [`${MOD} Alt N`, "Start a new chapter at the cursor"],
  ["Alt ↑ ↓", "Move a chapter or scene in the list"],
  [`${MOD} Alt ,`, "Previous chapter"],
  [`${MOD} Alt .`, "Next chapter"],
  [`${MOD} Alt 1–${PAGE_LINKS.length}`, "Go to a page"],
  [`${MOD} Alt W`, "Write with the model"],
  [`${MOD} Alt R`, "Review facts"],
  [`${MOD} Alt Z`, "Undo a change, in History"],
  [`${MOD} Alt K`, "Open the lorebook"],
  [`${MOD} Alt [`, "Show or hide the chapters"],
  [`${MOD} Alt ]`, "Show or hide the sidebar"],
  ["?", "Show these keys"],
] as const;

function openChapter(number: number) {
  if (chapters.value[number - 1]) navigate(chapterLink(number));
}

/** Opens the first finding from the open chapter on. While it has the focus, the editor steps through them itself. */
function openNextFinding() {
  if (!revealFindingFrom(chapterNumber.value)) showToast("There are no open findings.");
}

export const isTyping = (event: Event) =>
  !!(event.target as Element).closest("input:not([type=checkbox]), textarea, select, [contenteditable]");

function commandFor(event: KeyboardEvent) {
  // On many layouts, Ctrl and Alt together type a letter.
  const mod = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
  if (mod && event.altKey) return CHORDS[event.code];
  if (mod && event.shiftKey && ["F", "H"].includes(event.key.toUpperCase())) return openFind;
  if (mod && event.key === "s") return () => draft.value?.save();
  if (event.key === "F8" && !event.defaultPrevented) return openNextFinding;
  if (event.key === "?" && !isTyping(event)) return () => openDialog("keys");
}

/** Listens for the workspace's keyboard shortcuts while no dialog is open. */
export function useShortcuts() {
  useEffect(() => {
    function onKey(event: KeyboardEvent) {
      const command = commandFor(event);
      if (!command || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      command();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}

/** Lists the keyboard shortcuts. */
export function ShortcutsDialog() {
  return (
    <Dialog title="Keyboard shortcuts" onClose={closeDialog}>
      <dl class="keys">
        {SHORTCUT_HELP.map(([keys, does]) => (
          <div key={keys}>
            <dt>{does}</dt>
            <dd>
              {keys.split(" ").map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
