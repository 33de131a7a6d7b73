import type { ComponentChildren } from "preact";
import { api, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { useRemote } from "../state/remote";
import { Loaded } from "../ui/Feedback";
import { counted } from "../ui/format";
import { Paged } from "../ui/Paged";

interface Axis {
  /** The last chapter that is written, and the one that the slider is at. */
  last: number;
  chapter: number;
}

/** Shows who appears in which chapters, and how long each plot thread runs. */
export function Charts({ onChoose, ...axis }: Axis & { onChoose: (id: string) => void }) {
  const appearances = useRemote(() => unwrap(api.GET("/api/v1/graph/appearances")));
  const threads = useRemote(() => unwrap(api.GET("/api/v1/graph/threads")));
  return (
    <>
      <Chart title="Who appears where" last={axis.last}>
        <Loaded remote={appearances}>
          {(all) => {
            const people = all.filter(({ type }) => type === "Character");
            if (!people.length) return <p class="muted">Nobody has appeared yet.</p>;
            return (
              <Paged items={people} size={16}>
                {(shown) =>
                  shown.map((person) => <AppearanceRow key={person.id} person={person} onChoose={onChoose} {...axis} />)
                }
              </Paged>
            );
          }}
        </Loaded>
      </Chart>
      <Chart title="Plot threads" last={axis.last}>
        <Loaded remote={threads}>
          {(all) => {
            const begun = all.filter((thread) => thread.first_chapter <= axis.chapter);
            if (!begun.length) return <p class="muted">None so far. A model notes them as it reads each chapter.</p>;
            return (
              <Paged items={begun.toSorted((a, b) => Number(b.open) - Number(a.open))} size={16}>
                {(shown) => shown.map((thread) => <ThreadRow key={thread.name} thread={thread} {...axis} />)}
              </Paged>
            );
          }}
        </Loaded>
      </Chart>
    </>
  );
}

function Chart({ title, last, children }: { title: string; last: number; children: ComponentChildren }) {
  return (
    <section class="chart" aria-label={title}>
      <h3 class="eyebrow">{title}</h3>
      <div class="axis" aria-hidden="true" hidden={last < 2}>
        <span>Chapter 1</span>
        <span>{last}</span>
      </div>
      {children}
    </section>
  );
}

/** Draws one row, a unit wide for each chapter. What lies after the slider is dimmed. */
function Track({ last, chapter, label, children }: Axis & { label: string; children: ComponentChildren }) {
  return (
    <svg viewBox={`0 0 ${last || 1} 1`} preserveAspectRatio="none" role="img">
      <title>{label}</title>
      {children}
      <rect class="veil" x={chapter} width={last - chapter} height={1} />
    </svg>
  );
}

function AppearanceRow({
  person,
  onChoose,
  ...axis
}: Axis & { person: Schemas["Presence"]; onChoose: (id: string) => void }) {
  const present = Object.keys(person.scenes).map(Number);
  const width = axis.last > 100 ? 1 : 0.82;
  const label = `In ${counted(present.length, "chapter")}, from ${present[0]} to ${present.at(-1)}`;
  return (
    <div class="track">
      <button type="button" onClick={() => onChoose(person.id)}>
        {person.name}
      </button>
      <Track label={label} {...axis}>
        <path class="present" d={present.map((number) => `M${number - 1} 0h${width}v1h-${width}z`).join("")} />
      </Track>
    </div>
  );
}

function ThreadRow({ thread, ...axis }: Axis & { thread: Schemas["PlotThread"] }) {
  const { name, quote, first_chapter: first, last_chapter: touched } = thread;
  const isOpen = thread.open || touched > axis.chapter;
  const state = isOpen ? `Open since chapter ${first}` : `Paid off in chapter ${touched}`;
  return (
    <div class={`thread ${isOpen ? "open" : ""}`} title={quote}>
      <span>{name}</span>
      <small>{state}</small>
      <Track label={state} {...axis}>
        {thread.open && <rect class="silent" x={touched} width={Math.max(0, axis.last - touched)} height={1} />}
        <rect class="told" x={first - 1} width={touched - first + 1} height={1} />
      </Track>
    </div>
  );
}
