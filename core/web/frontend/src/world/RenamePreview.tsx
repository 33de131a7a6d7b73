import type { Signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Schemas } from "../api/types";
import { parseLocation } from "../findings/locations";
import { Button } from "../ui/Button";
import { counted, humanise } from "../ui/format";
import { Paged } from "../ui/Paged";

type Mention = Schemas["RenamedMention"];

const FILES: Record<string, string> = {
  "story/bible.yaml": "the bible",
  "story/characters.yaml": "the sheets",
  "story/outline.yaml": "the outline",
  "story/threads.yaml": "the threads",
};

function placeOf(location: string) {
  const passage = parseLocation(location);
  if (passage) return `Chapter ${passage.chapter}, scene ${passage.scene}, ¶\u00a0${passage.paragraph}`;
  return `In ${FILES[location] ?? (location.startsWith("lore: ") ? `the ${location}` : "the scene plan")}`;
}

interface Props {
  report: Schemas["RenameResponse"];
  /** The paragraphs whose unclear mentions are to change too. */
  included: Signal<string[]>;
}

/** Shows all that a rename would change, and lets the author choose among the mentions that are unclear. */
export function RenamePreview({ report, included }: Props) {
  const elsewhere = [
    ...report.story.map((file) => FILES[file]),
    ...report.lore.map((title) => `the lore entry “${title}”`),
    ...(report.facts ? [`${counted(report.facts, "fact")} of yours`] : []),
  ];
  const locked = [
    ...report.locked.map((number) => `chapter ${number}`),
    ...report.locked_fields.map((field) => `the bible’s ${humanise(field).toLowerCase()}`),
  ];
  const places = [...new Set(report.unclear.map(({ location }) => location))].filter((each) => parseLocation(each));
  const hasAll = included.value.length === places.length;
  const element = useRef<HTMLElement>(null);
  useEffect(() => element.current?.focus(), []); // So a second Enter in the name does not rename unseen.
  const toggle = (place: string) => () => {
    const others = included.value.filter((each) => each !== place);
    included.value = others.length < included.value.length ? others : [...others, place];
  };
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: It scrolls, and may hold nothing else that takes the focus.
    <section ref={element} class="scrolling rename-preview" aria-label="What would change" tabIndex={0}>
      <p role="status">
        <b>
          {counted(report.changes.length, "mention")} in {counted(report.chapters, "chapter")}.
        </b>{" "}
        {report.forms.map((form) => `${form.old} → ${form.new}, ${counted(form.count, "time")}. `)}
        {elsewhere.length > 0 && `Also in ${elsewhere.join(", ")}.`}
      </p>
      {report.other_names.length > 0 && <p class="muted">Other names that stay: {report.other_names.join(", ")}.</p>}
      {locked.length > 0 && <p class="notice">Locked, and left as written: {locked.join(", ")}.</p>}
      {report.unclear.length > 0 && (
        <div class="heading">
          <h3>{counted(report.unclear.length, "mention")} may mean another. Tick those that should change too</h3>
          {places.length > 0 && (
            <Button kind="quiet" onClick={() => (included.value = hasAll ? [] : places)}>
              {hasAll ? "Untick all" : "Tick all"}
            </Button>
          )}
        </div>
      )}
      <Paged items={report.unclear} size={30}>
        {(shown) =>
          shown.map((mention, index) =>
            parseLocation(mention.location) ? (
              <label key={index} class="check mention">
                <input
                  type="checkbox"
                  checked={included.value.includes(mention.location)}
                  onChange={toggle(mention.location)}
                />
                <Quote mention={mention} changes={included.value.includes(mention.location)} />
              </label>
            ) : (
              <div key={index} class="mention">
                <Quote mention={mention} changes={false} note=", yours to change there" />
              </div>
            ),
          )
        }
      </Paged>
      {report.changes.length > 0 && <h3>These change</h3>}
      <Paged items={report.changes} size={30}>
        {(shown) =>
          shown.map((mention, index) => (
            <div key={index} class="mention">
              <Quote mention={mention} changes />
            </div>
          ))
        }
      </Paged>
    </section>
  );
}

function Quote({ mention, changes, note }: { mention: Mention; changes: boolean; note?: string }) {
  return (
    <span>
      <small>
        {placeOf(mention.location)}
        {note}
      </small>
      {mention.before}
      {changes ? (
        <>
          <del>{mention.old}</del> <ins>{mention.new}</ins>
        </>
      ) : (
        <b>{mention.old}</b>
      )}
      {mention.after}
    </span>
  );
}
