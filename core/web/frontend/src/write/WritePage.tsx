import { AskPanel } from "../ask/AskPanel";
import { FindPanel } from "../find/FindPanel";
import { FindingsPanel } from "../findings/FindingsPanel";
import { findingsByChapter } from "../findings/locations";
import { LorePanel } from "../lore/LorePanel";
import { RunPanel } from "../runs/RunPanel";
import { closeOverlayPanels, findOpen, listOpen, type SidebarTab, sidebarOpen, sidebarTab } from "../state/panels";
import { classNames } from "../ui/format";
import { Tabs } from "../ui/Tabs";
import { ChapterList } from "./ChapterList";
import { ChapterPane } from "./ChapterPane";
import { chapterNumber } from "./currentChapter";

const PANELS = { findings: FindingsPanel, ask: AskPanel, lore: LorePanel, run: RunPanel };

/** Lays out the manuscript page: the chapter list, the open chapter and the sidebar. */
export function WritePage() {
  return (
    <div class={classNames("write", listOpen.value && "with-list", sidebarOpen.value && "with-sidebar")}>
      {listOpen.value && <ChapterList />}
      <ChapterPane />
      <button type="button" class="scrim" aria-label="Back to the page" onClick={closeOverlayPanels} />
      {findOpen.value ? <FindPanel /> : <Sidebar />}
    </div>
  );
}

function Sidebar() {
  const tab = sidebarTab.value;
  const tabs: { id: SidebarTab; label: string; count?: number }[] = [
    { id: "findings", label: "Findings", count: findingsByChapter.value.get(chapterNumber.value)?.length },
    { id: "ask", label: "Ask" },
    { id: "lore", label: "Lorebook" },
    { id: "run", label: "Run" },
  ];
  const Panel = PANELS[tab];
  return (
    <aside class="sidebar" aria-label="Sidebar" hidden={!sidebarOpen.value}>
      <Tabs label="Sidebar" tabs={tabs} current={tab} onChoose={(id) => (sidebarTab.value = id)} />
      <div key={tab} class="scrolling" role="tabpanel" aria-label={tabs.find(({ id }) => id === tab)?.label}>
        <Panel />
      </div>
    </aside>
  );
}
