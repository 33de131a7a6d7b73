import { api, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { useRemote } from "../state/remote";
import { Loaded } from "../ui/Feedback";
import { counted } from "../ui/format";
import { Paged } from "../ui/Paged";

interface Props {
  /** The last chapter that is written, and the one that the slider is at. */
  last: number;
  chapter: number;
  onChoose: (id: string) => void;
}

/** Shows who appears in which chapters. */
export function Appearances(props: Props) {
  const appearances = useRemote(() => unwrap(api.GET("/api/v1/graph/appearances")));
  return (
    <section class="chart" aria-label="Who appears where">
      <h3 class="eyebrow">Who appears where</h3>
      <div class="axis" aria-hidden="true" hidden={props.last < 2}>
        <span>Chapter 1</span>
        <span>{props.last}</span>
      </div>
      <Loaded remote={appearances}>
        {(all) => {
          const isMet = (scenes: object) => Number(Object.keys(scenes)[0]) <= props.chapter;
          const people = all.filter(({ type, scenes }) => type === "Character" && isMet(scenes));
          if (!people.length) return <p class="muted">Nobody has appeared yet.</p>;
          return (
            <Paged items={people} size={16}>
              {(shown) => shown.map((person) => <AppearanceRow key={person.id} person={person} {...props} />)}
            </Paged>
          );
        }}
      </Loaded>
    </section>
  );
}

/** Draws one row, a unit wide for each chapter. What lies after the slider is dimmed. */
function AppearanceRow({ person, last, chapter, onChoose }: Props & { person: Schemas["Presence"] }) {
  const present = Object.keys(person.scenes).map(Number);
  const width = last > 100 ? 1 : 0.82;
  return (
    <div class="track">
      <button type="button" onClick={() => onChoose(person.id)}>
        {person.name}
      </button>
      <svg viewBox={`0 0 ${last || 1} 1`} preserveAspectRatio="none" role="img">
        <title>{`In ${counted(present.length, "chapter")}, from ${present[0]} to ${present.at(-1)}`}</title>
        <path class="present" d={present.map((number) => `M${number - 1} 0h${width}v1h-${width}z`).join("")} />
        <rect class="veil" x={chapter} width={last - chapter} height={1} />
      </svg>
    </div>
  );
}
