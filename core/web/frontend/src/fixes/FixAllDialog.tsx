import { signal } from "@preact/signals";
import { api, unwrap } from "../api/client";
import type { Cause, Finding, Schemas } from "../api/types";
import { SourceLink } from "../findings/SourceLink";
import { closeDialog } from "../state/panels";
import { useRemote } from "../state/remote";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { EmptyState, Loaded } from "../ui/Feedback";
import { Form, useAction } from "../ui/Form";
import { classNames } from "../ui/format";
import { Paged } from "../ui/Paged";
import { openErrors, startProposal } from "./proposals";

/** `keep` takes the side that a mend would by itself, and `swap` the other. */
type Choice = "keep" | "swap" | "skip";
type Side = Schemas["CauseSide"];

const SIDES_SHOWN = 3;

/** The author's choices, by cause id. They outlast the dialog, which closes when a passage is opened. */
const choices = signal<Record<string, Choice>>({});

/** Asks the author which side of each cause is true, and has a fix of all the errors proposed. */
export function FixAllDialog() {
  return (
    <Dialog title="Fix all errors" wide onClose={closeDialog}>
      <SideChoices />
    </Dialog>
  );
}

function SideChoices() {
  const causes = useRemote(() => unwrap(api.GET("/api/v1/quality/causes")));
  const work = useAction();
  const proved = openErrors.value.filter(({ cause }) => !cause);
  const ids = [...(causes.data.value ?? []), ...proved].map(({ id }) => id);
  const chosen = (choice: Choice) => ids.filter((id) => choices.value[id] === choice);
  const choosing = (id: string) => ({
    name: id,
    chosen: choices.value[id] ?? "keep",
    onChoose: (choice: Choice) => (choices.value = { ...choices.value, [id]: choice }),
  });

  const propose = () => startProposal({ command: "mend", swap: chosen("swap"), skip: chosen("skip") });

  const actions = (
    <>
      <span class="muted">You see every change before it is made.</span>
      <Button kind="primary" disabled={chosen("skip").length === ids.length}>
        Propose a fix
      </Button>
    </>
  );
  return (
    <Loaded remote={causes}>
      {(all) =>
        ids.length ? (
          <Form work={work} onSubmit={propose} actions={actions}>
            <p class="muted">Say which side of each cause is true. The model rewrites the other as little as it can.</p>
            <div class="scrolling">
              <Paged items={all} size={50}>
                {(shown) => shown.map((cause) => <CauseChoice key={cause.id} cause={cause} {...choosing(cause.id)} />)}
              </Paged>
              {proved.map((error) => (
                <ErrorChoice key={error.id} error={error} {...choosing(error.id)} />
              ))}
            </div>
          </Form>
        ) : (
          <EmptyState title="There is no open error to fix" />
        )
      }
    </Loaded>
  );
}

interface ChoiceProps {
  name: string;
  chosen: Choice;
  onChoose: (choice: Choice) => unknown;
}

function CauseChoice({ cause, ...choosing }: ChoiceProps & { cause: Cause }) {
  return (
    <fieldset class="choices sides">
      <legend>{cause.about}</legend>
      <Option
        choice="keep"
        label={cause.true.some(({ taken_out }) => taken_out) ? "Keep your edit" : "This is true"}
        sides={cause.true}
        {...choosing}
      />
      <Option choice="swap" label="This is true" sides={cause.wrong} {...choosing} />
      <Option choice="skip" label="Leave it as it is" {...choosing} />
    </fieldset>
  );
}

/** Offers to fix or leave an error that code found, which has no other side to choose. */
function ErrorChoice({ error, ...choosing }: ChoiceProps & { error: Finding }) {
  return (
    <fieldset class="choices sides">
      <legend>{error.message}</legend>
      <Option
        choice="keep"
        label="Fix this"
        sides={[{ place: error.location, quote: error.evidence[0] ?? "", taken_out: false }]}
        {...choosing}
      />
      <Option choice="skip" label="Leave it as it is" {...choosing} />
    </fieldset>
  );
}

function Option(props: ChoiceProps & { choice: Choice; label: string; sides?: Side[] }) {
  const { name, chosen, onChoose, choice, label, sides = [] } = props;
  return (
    <label class={choice}>
      <input type="radio" name={name} checked={chosen === choice} onChange={() => onChoose(choice)} />
      <b>{label}</b>
      {sides.slice(0, SIDES_SHOWN).map(({ place, quote, taken_out }) => (
        <div key={place + quote} class={classNames(taken_out && "taken-out")}>
          <small>
            {taken_out && "Taken out of "}
            <SourceLink place={place} quote={quote} />
          </small>
          <blockquote>{quote}</blockquote>
        </div>
      ))}
      {sides.length > SIDES_SHOWN && <small>And {sides.length - SIDES_SHOWN} more</small>}
    </label>
  );
}
