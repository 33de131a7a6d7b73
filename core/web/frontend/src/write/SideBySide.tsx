import type { ComponentChildren } from "preact";
import type { Change } from "../api/types";
import { EmptyState } from "../ui/Feedback";
import { humanise } from "../ui/format";

interface Props {
  changes: Change[];
  labels: [string, string];
  /** Makes the heading of a change from its place. */
  named?: (place: string) => ComponentChildren;
}

/** Shows changed paragraphs side by side, with the older wording on the left. */
export function SideBySide({ changes, labels, named = humanise }: Props) {
  if (!changes.length) return <EmptyState title="These two read the same" />;
  return (
    <div class="diff">
      <h4>{labels[0]}</h4>
      <h4>{labels[1]}</h4>
      {changes.map(({ place, pieces }, index) => (
        <section key={index}>
          <h5>{named(place)}</h5>
          <DiffSides pieces={pieces} />
        </section>
      ))}
    </div>
  );
}

/** Shows one paragraph before and after a change, for the two columns of a `.diff`. */
export function DiffSides({ pieces }: Pick<Change, "pieces">) {
  return (
    <>
      <p>
        {pieces.map(({ kind, text }, at) =>
          kind === "removed" ? <del key={at}>{text}</del> : kind === "same" && text,
        )}
      </p>
      <p>
        {pieces.map(({ kind, text }, at) => (kind === "added" ? <ins key={at}>{text}</ins> : kind === "same" && text))}
      </p>
    </>
  );
}
