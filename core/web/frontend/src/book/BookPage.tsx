import type { FunctionComponent } from "preact";
import { BackupsTab } from "../backups/BackupsTab";
import { ConflictsTab } from "../conflicts/ConflictsTab";
import { PromptsTab } from "../prompts/PromptsTab";
import { SeriesTab } from "../series/SeriesTab";
import { navigate, route } from "../state/route";
import { PageLayout } from "../ui/PageLayout";
import { Tabs } from "../ui/Tabs";
import { UsageTab } from "./UsageTab";

interface Tab {
  /** Its part of the address, as in `#/book/usage`. */
  id: string;
  label: string;
  about: string;
  Content: FunctionComponent;
}

const TABS: [Tab, ...Tab[]] = [
  {
    id: "usage",
    label: "Usage",
    about: "Every model call that this book has made, and what it cost.",
    Content: UsageTab,
  },
  {
    id: "backups",
    label: "Backups",
    about: "Keep a copy of everything: each version of the prose, the plan, the facts and the lore.",
    Content: () => <BackupsTab />,
  },
  {
    id: "conflicts",
    label: "Conflicts",
    about:
      "If the book is changed on two computers, what both changed waits here. The side that you pass over stays stored.",
    Content: ConflictsTab,
  },
  {
    id: "prompts",
    label: "Prompts",
    about:
      "All that the model is asked, for this book alone. For one wish, the bible’s style or a chapter’s direction is simpler.",
    Content: PromptsTab,
  },
  {
    id: "series",
    label: "Series",
    about: "Start the book that follows this one, or go to another of your books.",
    Content: SeriesTab,
  },
];

/** Shows what concerns the book as a whole, one tab at a time. */
export function BookPage() {
  const { id, label, about, Content } = TABS.find((tab) => tab.id === route.value.parts[0]) ?? TABS[0];
  return (
    <PageLayout title="Book" about="What concerns the book as a whole.">
      <Tabs label="Book" tabs={TABS} current={id} onChoose={(chosen) => navigate(`#/book/${chosen}`)} />
      <section class="book-tab" role="tabpanel" aria-label={label}>
        <p class="muted">{about}</p>
        <Content />
      </section>
    </PageLayout>
  );
}
