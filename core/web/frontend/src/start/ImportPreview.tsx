import type { Signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Schemas } from "../api/types";
import { Button } from "../ui/Button";
import { Notices } from "../ui/Feedback";
import { counted, formatNumber } from "../ui/format";
import { Paged } from "../ui/Paged";

export type Split = Schemas["ImportedManuscript"];

interface Props {
  split: Split;
  /** The chapters to join to the one before, by their numbers as found. */
  join: Signal<number[]>;
  onChange: () => unknown;
}

/** Shows the chapters that an import would make, and all that would not be in them. */
export function ImportPreview({ split, join, onChange }: Props) {
  const { chapters, unit, lore, left_out } = split;
  const length = chapters.reduce((sum, chapter) => sum + chapter.length, 0);
  const matter = split.front_matter + split.back_matter;
  function change(joined: number[]) {
    join.value = joined;
    return onChange();
  }
  return (
    <>
      <p role="status">
        <b>
          {counted(chapters.length, "chapter")}, {formatNumber(length)} {unit}.
        </b>
        {matter > 0 &&
          ` Front and back matter of ${formatNumber(matter)} ${unit} is kept apart, and comes back in an export.`}
        {lore.length > 0 && ` ${counted(lore.length, "note")} will go in the lorebook.`}
        {split.encodings.length > 0 && ` Read as ${split.encodings.join(", ")}.`}
      </p>
      <Notices notices={split.notices} />
      <Scrolling label="Chapters found">
        <Paged items={chapters} size={200}>
          {(shown) => (
            <ol class="split">
              {shown.map(({ number, title, opening, length, found_as: [first = 1, ...joined] }) => (
                <li key={first}>
                  <span>{number}</span>
                  <b title={title}>{title || `Chapter ${number}`}</b>
                  <i>{opening}…</i>
                  <span>{formatNumber(length)}</span>
                  <div>
                    {joined.length > 0 && (
                      <Button kind="quiet" onClick={() => change(join.value.filter((each) => !joined.includes(each)))}>
                        Part again<span class="unseen">: {title}</span>
                      </Button>
                    )}
                    {number > 1 && (
                      <Button kind="quiet" onClick={() => change([...join.value, first])}>
                        Join to above<span class="unseen">: {title}</span>
                      </Button>
                    )}
                  </div>
                </li>
              ))}
            </ol>
          )}
        </Paged>
      </Scrolling>
      {lore.length > 0 && (
        <details>
          <summary>Notes for the lorebook ({formatNumber(lore.length)})</summary>
          <Scrolling label="Notes">{lore.map((note) => note.title).join(", ")}</Scrolling>
        </details>
      )}
      {left_out.length > 0 && <LeftOut items={left_out} />}
    </>
  );
}

function LeftOut({ items }: { items: Split["left_out"] }) {
  return (
    <details open>
      <summary>Left out ({formatNumber(items.length)})</summary>
      <Scrolling label="What is left out">
        <Paged items={items} size={50}>
          {(shown) => (
            <ul>
              {shown.map(({ what, reason, opening, kept_in }) => (
                <li key={what + reason}>
                  <b>{what}</b>, because {reason}.{" "}
                  <span class="muted">
                    {opening && <i>“{opening}…”</i>}{" "}
                    {kept_in && `Its text is kept in the book’s folder, in ${kept_in}.`}
                  </span>
                </li>
              ))}
            </ul>
          )}
        </Paged>
      </Scrolling>
    </details>
  );
}

function Scrolling({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section class="import-list" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}
