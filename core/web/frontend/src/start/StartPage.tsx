import { useSignal } from "@preact/signals";
import { usePlaces } from "../backups/place";
import { RestoreForm } from "../backups/RestoreForm";
import { ModelChooser } from "../model/ModelChooser";
import { Spending } from "../model/Spending";
import { useSetup } from "../model/setup";
import { ThemeButton } from "../shell/TopBar";
import { folder } from "../state/book";
import { useKeptFields } from "../state/keptFields";
import { Loaded } from "../ui/Feedback";
import { Tabs } from "../ui/Tabs";
import { BlankForm } from "./BlankForm";
import { ImportForm } from "./ImportForm";
import { PremiseForm } from "./PremiseForm";

const WAYS = [
  { id: "premise", label: "From a premise", Content: PremiseForm },
  { id: "blank", label: "Start writing myself", Content: BlankForm },
  { id: "import", label: "Import a manuscript", Content: ImportForm },
  { id: "restore", label: "Restore a backup", Content: Restore },
];

const LESSONS = {
  "Write it your way": "Type it yourself, bring a draft, or have a model plan and draft it scene by scene.",
  "It remembers the story":
    "A model reads each chapter, notes the facts, and shows you any two passages that disagree.",
  "Change anything":
    "See what an edit breaks later in the book, and fix it. Every version is kept. Export to Word or EPUB.",
};

/** Says what SAGA does, and offers the ways to start a book in an empty folder. */
export function StartPage() {
  const way = useSignal("premise");
  useKeptFields("start", { way });
  return (
    <main class="scrolling">
      <div class="start">
        <header>
          <h1>Write a novel that keeps its story straight</h1>
          <p class="muted">
            SAGA keeps your book in <code>{folder.value}</code>, as plain files that are yours.
          </p>
          <dl class="lessons">
            {Object.entries(LESSONS).map(([title, text]) => (
              <div key={title}>
                <dt>{title}</dt>
                <dd>{text}</dd>
              </div>
            ))}
          </dl>
          <ThemeButton />
        </header>
        <section class="card" aria-label="The book">
          <Tabs label="How to start" tabs={WAYS} current={way.value} onChoose={(id) => (way.value = id)} />
          {WAYS.map(({ id, label, Content }) => (
            <div key={id} role="tabpanel" aria-label={label} hidden={way.value !== id}>
              <Content />
            </div>
          ))}
        </section>
        <ModelCard />
      </div>
    </main>
  );
}

function Restore() {
  return (
    <div class="backup-part">
      <Loaded remote={usePlaces()}>{(places) => <RestoreForm places={places} />}</Loaded>
    </div>
  );
}

function ModelCard() {
  const isSpendingOpen = useSignal(false);
  return (
    <section class="card aside" aria-label="The model">
      <h2>The model</h2>
      <p class="muted">
        It plans, drafts and reads for continuity. Your own writing needs none, so you can choose later.
      </p>
      <Loaded remote={useSetup()}>
        {(setup) => (
          <>
            <ModelChooser setup={setup} />
            <details onToggle={() => (isSpendingOpen.value = true)}>
              <summary>Price and limits</summary>
              {isSpendingOpen.value && <Spending setup={setup} />}
            </details>
          </>
        )}
      </Loaded>
    </section>
  );
}
