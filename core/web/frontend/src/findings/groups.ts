import { computed } from "@preact/signals";
import type { FindingGroup } from "../api/types";
import { findings } from "../state/book";
import { impactIds } from "./impact";
import { passageOf } from "./locations";

const openGroups = computed(() => findings.data.value?.open ?? []);
const isOfEdit = (group: FindingGroup) => group.after_edit || group.findings.some(({ id }) => impactIds.value.has(id));

export const groupsOfEdits = computed(() => openGroups.value.filter(isOfEdit));
export const otherGroups = computed(() => openGroups.value.filter((group) => !isOfEdit(group)));
export const dismissedGroups = computed(() => findings.data.value?.dismissed ?? []);

export const findingsIn = (groups: FindingGroup[]) => groups.flatMap((group) => group.findings);

/** Narrows groups to their findings in one chapter. */
export const inChapter = (groups: FindingGroup[], number: number) =>
  groups
    .map((group) => ({ ...group, findings: group.findings.filter((each) => passageOf(each).chapter === number) }))
    .filter((group) => group.findings.length);
