import { computed, signal } from "@preact/signals";
import { answer, api } from "../api/client";
import { isNews } from "../runs/run";
import { openDialog } from "../state/panels";
import { attempt, tell } from "../state/toasts";
import { counted } from "../ui/format";
import { saveDraft } from "../write/current";
import { latestImpact } from "./impact";
import { allFindings } from "./places";

export const openErrors = computed(() => allFindings.value.filter(({ severity }) => severity === "error"));

/** What the dialog shows: the choice of sides, or what the latest run proposes. */
export const mendStep = signal<"sides" | "proposal">("sides");

export function openMend(step: typeof mendStep.value) {
  mendStep.value = step;
  openDialog("mend");
}

export const undoMend = () =>
  attempt(async () => {
    await saveDraft();
    const { chapters } = await answer(api.POST("/api/v1/quality/mend/undo"));
    latestImpact.value = null;
    isNews.value = false;
    tell(`The mend is taken back, in ${counted(chapters.length, "chapter")}.`);
  });
