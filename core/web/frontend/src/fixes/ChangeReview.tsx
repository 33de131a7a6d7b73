import { type Signal, useSignal } from "@preact/signals";
import type { Schemas } from "../api/types";
import { SourceLink } from "../findings/SourceLink";
import { Button } from "../ui/Button";
import { classNames, counted } from "../ui/format";
import { Paged } from "../ui/Paged";
import { DiffSides } from "../write/SideBySide";

type Change = Schemas["ProposedChangeResponse"];
/** Whether the author accepts each change, by id. One that is not here is accepted unless it is held. */
export type Choices = Record<string, boolean>;

const CHARACTERS_AROUND = 140;

/** Shortens the long stretches that a change leaves alone, so that the change itself is in sight. */
function abridged(pieces: Change["pieces"]) {
  return pieces.map((piece, index) => {
    if (piece.kind !== "same" || piece.text.length < 3 * CHARACTERS_AROUND) return piece;
    const start = index > 0 ? piece.text.slice(0, CHARACTERS_AROUND).replace(/\s\S*$/, " ") : "";
    const end = index < pieces.length - 1 ? piece.text.slice(-CHARACTERS_AROUND).replace(/^\S*\s/, " ") : "";
    return { ...piece, text: `${start}[…]${end}` };
  });
}

const isAccepted = ({ id, held, barred }: Change, choices: Choices) => !barred && (choices[id] ?? !held);

export const acceptedIds = (changes: Change[], choices: Choices) =>
  changes.filter((change) => isAccepted(change, choices)).map(({ id }) => id);

/** Shows changes across the book as one diff, in which each is accepted or refused. */
export function ChangeReview({ changes, choices }: { changes: Change[]; choices: Signal<Choices> }) {
  const choose = (some: Change[], accepted: boolean) =>
    (choices.value = { ...choices.value, ...Object.fromEntries(some.map(({ id }) => [id, accepted])) });
  return (
    <div class="change-review">
      <header>
        <span role="status">
          {acceptedIds(changes, choices.value).length} of {counted(changes.length, "change")} accepted
        </span>
        {changes.length > 1 && (
          <>
            <Button kind="quiet" onClick={() => choose(changes, true)}>
              Accept all
            </Button>
            <Button kind="quiet" onClick={() => choose(changes, false)}>
              Refuse all
            </Button>
          </>
        )}
      </header>
      <div class="diff">
        <b>Now</b>
        <b>Proposed</b>
        <Paged items={changes} size={200}>
          {(shown) =>
            shown.map((change) => (
              <ChangeRow
                key={change.id}
                change={change}
                accepted={isAccepted(change, choices.value)}
                onChoose={(accepted) => choose([change], accepted)}
              />
            ))
          }
        </Paged>
      </div>
    </div>
  );
}

function ChangeRow(props: { change: Change; accepted: boolean; onChoose: (accepted: boolean) => unknown }) {
  const { id, place, pieces, reason, held, barred } = props.change;
  const isWhole = useSignal(false);
  const short = abridged(pieces);
  return (
    <section class={classNames("proposed-change", !props.accepted && "refused")}>
      <header>
        <div id={`change-${id}`}>
          <SourceLink place={place} /> <span class="muted">{reason}</span>
          {(barred || held) && <strong>{barred || `Left out unless you accept it. ${held}`}</strong>}
        </div>
        {short.some((piece, index) => piece !== pieces[index]) && (
          <Button kind="quiet" pressed={isWhole.value} onClick={() => (isWhole.value = !isWhole.value)}>
            Whole paragraph
          </Button>
        )}
        <label class="check">
          <input
            type="checkbox"
            aria-describedby={`change-${id}`}
            checked={props.accepted}
            disabled={!!barred}
            onChange={() => props.onChoose(!props.accepted)}
          />
          Accept
        </label>
      </header>
      <DiffSides pieces={isWhole.value ? pieces : short} />
    </section>
  );
}
