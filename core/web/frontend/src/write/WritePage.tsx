import { FindingsPanel } from "../findings/FindingsPanel";
import { findingsByChapter } from "../findings/places";
import { LorePanel } from "../lore/LorePanel";
import { RunPanel } from "../runs/RunPanel";
import { listOpen, type SidebarTab, sidebarOpen, sidebarTab, uncoverPage } from "../state/panels";
import { classes } from "../ui/format";
import { Tabs } from "../ui/Tabs";
import { ChapterList } from "./ChapterList";
import { chapterNumber } from "./current";
import { Desk } from "./Desk";

export function WritePage() {
  return (
    <div class={classes("write", listOpen.value && "with-list", sidebarOpen.value && "with-sidebar")}>
      {listOpen.value && <ChapterList />}
      <Desk />
      <button type="button" class="scrim" aria-label="Back to the page" onClick={uncoverPage} />
      <Sidebar />
    </div>
  );
}

function Sidebar() {
  const tab = sidebarTab.value;
  const tabs: { id: SidebarTab; label: string; count?: number }[] = [
    { id: "findings", label: "Findings", count: findingsByChapter.value.get(chapterNumber.value)?.length },
    { id: "lore", label: "Lorebook" },
    { id: "run", label: "Run" },
  ];
  return (
    <aside class="sidebar" aria-label="Sidebar" hidden={!sidebarOpen.value}>
      <Tabs label="Sidebar" tabs={tabs} current={tab} onChoose={(id) => (sidebarTab.value = id)} />
      <div key={tab} class="scrolling" role="tabpanel">
        {tab === "findings" ? <FindingsPanel /> : tab === "lore" ? <LorePanel /> : <RunPanel />}
      </div>
    </aside>
  );
}
