import { signal, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { ENTITY_TYPES, type EntityType } from "../api/types";
import type { Remote } from "../state/remote";
import { route } from "../state/route";
import { Button } from "../ui/Button";
import { EmptyState, Loaded } from "../ui/Feedback";
import { contains, Field, SearchBox } from "../ui/Form";
import { counted, formatNumber } from "../ui/format";
import { Paged } from "../ui/Paged";
import { chapterOptions, chosenChapter, type EntitySummary, entityLink } from "./entities";
import { NewEntityDialog } from "./NewEntityDialog";

const GUESSES = "guesses";
const KINDS: [string, string][] = [
  ["", "All types"],
  ...ENTITY_TYPES.map((type): [string, string] => [type, `${type}s`]),
  [GUESSES, "Guesses"],
];
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

const query = signal("");
const kind = signal("");

function isWanted({ name, type, aliases, guessed }: EntitySummary) {
  const isOfKind = kind.value === GUESSES ? guessed : ["", type].includes(kind.value);
  return isOfKind && [name, ...aliases].some((each) => contains(each, query.value));
}

/** The arrow keys move through the names. */
function step(event: KeyboardEvent) {
  const by = STEPS[event.key];
  if (!by || !(event.target as Element).matches("a, [type=search]")) return;
  const stops = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>("[type=search], a")];
  event.preventDefault();
  stops[stops.indexOf(event.target as HTMLElement) + by]?.focus();
}

/** Lists and searches the people, places and things, by type. */
export function EntityList({ entities }: { entities: Remote<EntitySummary[]> }) {
  const isAdding = useSignal(false);
  return (
    <nav class="entity-list" aria-label="People, places and things" onKeyDown={step}>
      <div class="bar">
        <SearchBox label="Search names" value={query} />
        <Button icon="plus" onClick={() => (isAdding.value = true)}>
          New
        </Button>
      </div>
      <div class="filters">
        <Field label="Show" value={kind} options={KINDS} />
        <Field label="As of" value={chosenChapter} options={chapterOptions("Whole book", "Chapter")} />
      </div>
      <div class="scrolling">
        <Loaded remote={entities}>{(all) => <Groups all={all} />}</Loaded>
      </div>
      {isAdding.value && <NewEntityDialog onClose={() => (isAdding.value = false)} />}
    </nav>
  );
}

function Groups({ all }: { all: EntitySummary[] }) {
  const found = all.filter(isWanted);
  if (!found.length) return <EmptyState title={all.length ? "No name matches" : "Nobody has been met yet"} />;
  return (
    <>
      {ENTITY_TYPES.map((type) => (
        <Group key={type} type={type} entities={found.filter((entity) => entity.type === type)} />
      ))}
    </>
  );
}

function Group({ type, entities }: { type: EntityType; entities: EntitySummary[] }) {
  const [openType, openName] = route.value.parts;
  const hasOpen = type === openType && entities.some(({ name }) => name === openName);
  useEffect(() => {
    if (hasOpen) document.querySelector(".entity-list [aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [hasOpen, openName]);
  if (!entities.length) return null;
  return (
    <section aria-label={`${type}s`}>
      <h2 class="eyebrow">
        {type}s · {formatNumber(entities.length)}
      </h2>
      <Paged items={entities} size={50}>
        {(shown) =>
          shown.map((entity) => (
            <a
              key={entity.name}
              href={entityLink(entity)}
              aria-current={openType === type && openName === entity.name ? "page" : undefined}
            >
              <i class={`dot ${type}`} />
              <span>{entity.name}</span>
              {entity.guessed && <span class="tag unsure">Guess</span>}
              {entity.scenes > 0 && <small>{counted(entity.scenes, "scene")}</small>}
            </a>
          ))
        }
      </Paged>
    </section>
  );
}
