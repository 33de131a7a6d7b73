import type { Signal } from "@preact/signals";
import type { Schemas } from "../api/types";
import { SourceLink } from "../findings/SourceLink";
import { Button } from "../ui/Button";
import { classNames, counted } from "../ui/format";
import { Paged } from "../ui/Paged";
import { DiffSides } from "../write/SideBySide";

type Change = Schemas["ProposedChangeResponse"];
/** Whether the author accepts each change, by id. One that is not here is accepted unless it is held. */
export type Choices = Record<string, boolean>;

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
  return (
    <section class={classNames("proposed-change", !props.accepted && "refused")}>
      <header>
        <div id={`change-${id}`}>
          <SourceLink place={place} /> <span class="muted">{reason}</span>
          {(barred || held) && <strong>{barred || `Left out unless you accept it. ${held}`}</strong>}
        </div>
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
      <DiffSides pieces={pieces} />
    </section>
  );
}
