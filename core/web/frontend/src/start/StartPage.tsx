import { useSignal } from "@preact/signals";
import { ModelChooser } from "../pages/ModelPage";
import { ThemeButton } from "../shell/TopBar";
import { folder } from "../state/book";
import { Tabs } from "../ui/Tabs";
import { ImportForm } from "./ImportForm";
import { PremiseForm } from "./PremiseForm";

const WAYS = [
  { id: "premise", label: "Begin from a premise" },
  { id: "import", label: "Import a manuscript" },
];

/** Offers the ways to start a book in an empty folder. */
export function StartPage() {
  const way = useSignal("premise");
  return (
    <main class="scrolling">
      <div class="start">
        <header>
          <p class="eyebrow">SAGA</p>
          <h1>A new book</h1>
          <p class="muted">
            It will live in <code>{folder.value}</code>, as plain files that are yours.
          </p>
          <ThemeButton />
        </header>
        <section class="card" aria-label="The book">
          <Tabs label="How to start" tabs={WAYS} current={way.value} onChoose={(id) => (way.value = id)} />
          <div hidden={way.value !== "premise"}>
            <PremiseForm />
          </div>
          <div hidden={way.value !== "import"}>
            <ImportForm />
          </div>
        </section>
        <section class="card aside" aria-label="The model">
          <h2>The model</h2>
          <p class="muted">It plans and drafts. Editing and checking need none, so you can choose later.</p>
          <ModelChooser />
        </section>
      </div>
    </main>
  );
}
