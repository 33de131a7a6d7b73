import { computed, signal } from "@preact/signals";
import { api, unwrap } from "../api/client";
import { isResultShown } from "../runs/run";
import { openDialog } from "../state/panels";
import { showToast, tryChange } from "../state/toasts";
import { counted } from "../ui/format";
import { saveDraft } from "../write/currentChapter";
import { latestImpact } from "./impact";
import { allFindings } from "./locations";

export const openErrors = computed(() => allFindings.value.filter(({ severity }) => severity === "error"));

/** What the dialog shows: the choice of sides, or what the latest run proposes. */
export const mendStep = signal<"sides" | "proposal">("sides");

export function openMend(step: typeof mendStep.value) {
  mendStep.value = step;
  openDialog("mend");
}

export const undoMend = () =>
  tryChange(async () => {
    await saveDraft();
    const { chapters } = await unwrap(api.POST("/api/v1/quality/mend/undo"));
    latestImpact.value = null;
    isResultShown.value = false;
    showToast(`The fix is undone, in ${counted(chapters.length, "chapter")}.`);
  });
