import { useSignal } from "@preact/signals";
import type { Finding } from "../api/types";
import { findings } from "../state/book";
import { Button } from "../ui/Button";
import { counted } from "../ui/format";
import { Paged } from "../ui/Paged";
import { Empty, Loaded } from "../ui/States";
import { chapterNumber } from "../write/current";
import { FindingCard } from "./FindingCard";
import { impact } from "./impact";
import { allFindings, findingsByChapter } from "./places";

const GRAVITY = { error: 0, warning: 1, info: 2 };
const gravestFirst = (found: Finding[]) => found.toSorted((a, b) => GRAVITY[a.severity] - GRAVITY[b.severity]);

export function FindingsPanel() {
  const wholeBook = useSignal(false);
  const here = findingsByChapter.value.get(chapterNumber.value) ?? [];
  return (
    <div class="panel">
      <Impact />
      <Loaded remote={findings}>
        {() => (
          <>
            <div class="switch">
              <Button pressed={!wholeBook.value} onClick={() => (wholeBook.value = false)}>
                This chapter <small>{here.length}</small>
              </Button>
              <Button pressed={wholeBook.value} onClick={() => (wholeBook.value = true)}>
                Whole book <small>{allFindings.value.length}</small>
              </Button>
            </div>
            <Cards found={gravestFirst(wholeBook.value ? allFindings.value : here)} />
          </>
        )}
      </Loaded>
    </div>
  );
}

function Impact() {
  const standing = impact.value;
  if (!standing.length) return null;
  return (
    <section class="impact" aria-label="Impact">
      <header>
        <h3>{counted(standing.length, "later passage")} now in conflict</h3>
        <Button icon="close" label="Close" onClick={() => (impact.value = [])} />
      </header>
      <Cards found={standing} />
    </section>
  );
}

function Cards({ found }: { found: Finding[] }) {
  if (!found.length) {
    return (
      <Empty title={findings.busy.value ? "Checking…" : "Nothing found"}>
        <p>Each save is checked for the dead who speak, clocks that run backwards, changed eyes and worn phrases.</p>
      </Empty>
    );
  }
  return (
    <Paged items={found} size={40}>
      {(shown) => shown.map((finding) => <FindingCard key={finding.id} finding={finding} />)}
    </Paged>
  );
}
