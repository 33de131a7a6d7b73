import { signal } from "@preact/signals";

/** Below these widths, the panel slides over the page. They match those in `styles/write.css`. */
const listCovers = matchMedia("(max-width: 760px)");
const sidebarCovers = matchMedia("(max-width: 1120px)");

export type SidebarTab = "findings" | "lore" | "run";

export const listOpen = signal(!listCovers.matches);
export const sidebarOpen = signal(!sidebarCovers.matches);
export const sidebarTab = signal<SidebarTab>("findings");
export const dialog = signal<"review" | "write" | "export" | "keys" | "read" | "mend" | "plan" | null>(null);

listCovers.addEventListener("change", () => {
  listOpen.value = !listCovers.matches;
});
sidebarCovers.addEventListener("change", () => {
  sidebarOpen.value = !sidebarCovers.matches;
});

export function showSidebar(tab: SidebarTab) {
  sidebarTab.value = tab;
  sidebarOpen.value = true;
}

export function uncoverPage() {
  if (listCovers.matches) listOpen.value = false;
  if (sidebarCovers.matches) sidebarOpen.value = false;
}

export const toggleList = () => (listOpen.value = !listOpen.value);
export const toggleSidebar = () => (sidebarOpen.value = !sidebarOpen.value);
export const openDialog = (name: typeof dialog.value) => (dialog.value = name);
export const closeDialog = () => (dialog.value = null);
