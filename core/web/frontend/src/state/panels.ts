import { signal } from "@preact/signals";

/** Below these widths, the panel slides over the page. They match those in `styles/write.css`. */
const listOverlays = matchMedia("(max-width: 760px)");
const sidebarOverlays = matchMedia("(max-width: 1120px)");

export type SidebarTab = "findings" | "ask" | "lore" | "run";

export const listOpen = signal(!listOverlays.matches);
export const sidebarOpen = signal(!sidebarOverlays.matches);
/** Find and replace takes the sidebar's place while it is open. */
export const findOpen = signal(false);
export const sidebarTab = signal<SidebarTab>("findings");
export const dialog = signal<
  | "review"
  | "history"
  | "write"
  | "export"
  | "keys"
  | "read"
  | "automatic"
  | "fix"
  | "retcon"
  | "proposal"
  | "plan"
  | null
>(null);

listOverlays.addEventListener("change", () => {
  listOpen.value = !listOverlays.matches;
});
sidebarOverlays.addEventListener("change", () => {
  sidebarOpen.value = !sidebarOverlays.matches;
});

sidebarTab.subscribe(() => {
  findOpen.value = false;
});

export function showSidebar(tab: SidebarTab) {
  sidebarTab.value = tab;
  findOpen.value = false;
  sidebarOpen.value = true;
}

/** Closes the panels that cover the page on a narrow screen. */
export function closeOverlayPanels() {
  if (listOverlays.matches) listOpen.value = false;
  if (sidebarOverlays.matches) sidebarOpen.value = false;
}

export const toggleList = () => (listOpen.value = !listOpen.value);
export const toggleSidebar = () => (sidebarOpen.value = !sidebarOpen.value);
export const openDialog = (name: typeof dialog.value) => (dialog.value = name);
export const closeDialog = () => (dialog.value = null);
