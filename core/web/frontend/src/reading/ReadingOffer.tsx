import type { Schemas } from "../api/types";
import { isRunning, tryStartRun } from "../runs/run";
import { closeDialog, openDialog } from "../state/panels";
import { link } from "../state/route";
import { Button } from "../ui/Button";
import { ErrorMessage, Message } from "../ui/Feedback";
import { formatChapterRanges } from "./Coverage";
import { describeCost, formatPrice, reading } from "./readingState";

/** The author has the cost in front of them, so they are not asked again. */
const checkEdits = () => tryStartRun({ command: "sync", agreed: true });

/** Says what no model has read since the author's edits, and offers the reading with its cost. */
export function ReadingOffer() {
  const state = reading.data.value;
  if (reading.error.value) return <ErrorMessage message={reading.error.value} retry={reading.reload} />;
  if (!state) return null;
  const { unread, edits } = state.offer;
  return (
    <section class="offers" aria-label="Reading">
      <UncheckedEditsNotice />
      {unread && (
        <div class="offer">
          <p>
            <b>
              {formatChapterRanges(unread.chapters)} {unread.chapters.length > 1 ? "have" : "has"} not been read for
              continuity.
            </b>
            <small>
              {unread.estimate && `Reading ${describeCost(unread.estimate)} `}
              {!edits && <ModelNote />}
            </small>
          </p>
          <Button disabled={isRunning.value || !unread.estimate} onClick={() => openDialog("read")}>
            Read…
          </Button>
        </div>
      )}
      {!unread && !edits && <FactsOffer />}
      <AutomaticStatus {...state} />
    </section>
  );
}

/** Offers to have a model find the places, things and facts of imported chapters. */
export function FactsOffer() {
  const due = reading.data.value?.offer.without_facts;
  if (!due) return null;
  return (
    <section class="offer" aria-label="Facts to find">
      <p>
        <b>The places, things and facts of {formatChapterRanges(due.chapters).toLowerCase()} are not noted yet.</b>
        <small>
          {due.estimate && `Finding them ${describeCost(due.estimate)} `}
          The model then fills the blanks in the bible, sheets and outline. <ModelNote />
        </small>
      </p>
      <Button disabled={isRunning.value || !due.estimate} onClick={() => tryStartRun({ command: "plan" })}>
        Find them
      </Button>
    </section>
  );
}

/** Says which of the author's edits are not checked against the book yet, and offers to check them. */
export function UncheckedEditsNotice() {
  const edits = reading.data.value?.offer.edits;
  if (!edits) return null;
  const canJudge = !reading.data.value?.offer.problem;
  const { chapters, notes, least, estimate } = edits;
  const places = [chapters.length && formatChapterRanges(chapters).toLowerCase(), notes && "the bible, sheets or lore"];
  const where = places.filter(Boolean).join(" and to ");
  return (
    <section class="offer unchecked-edits" aria-label="Unchecked edits">
      <p>
        <b>Your {where ? `edits to ${where}` : "latest edits"} are not checked yet.</b>
        <small>
          {estimate &&
            `${canJudge ? "Checking the book against them" : "Updating their facts"} ${describeCost(estimate)} `}
          {!!least?.cost &&
            least.cost !== estimate?.cost &&
            `If the story is the same, only ${formatPrice(least.cost)}. `}
          <ModelNote />
        </small>
      </p>
      {estimate && (
        <Button disabled={isRunning.value || !!reading.data.value?.step} onClick={checkEdits}>
          {canJudge ? "Check now" : "Update facts"}
        </Button>
      )}
    </section>
  );
}

/** Offers the same check in the editor's status line, where the sidebar may be closed. */
export function CheckEditsButton() {
  const state = reading.data.value;
  const estimate = state?.offer.edits?.estimate;
  if (!estimate || state.offer.problem) return null;
  if (state.step) return <span>Checking…</span>;
  const { is_paid, cost } = estimate;
  return (
    <Button
      kind="quiet"
      label={`A model finds what your edits contradict. That ${describeCost(estimate)}`}
      disabled={isRunning.value}
      onClick={checkEdits}
    >
      <span>
        Check<span class="roomy"> my edits</span> (
        {!is_paid ? "free" : cost === null ? "price not known" : `about ${formatPrice(cost)}`})
      </span>
    </Button>
  );
}

/** Points to the Model page, if the model cannot read or its price is not known. */
export function ModelNote() {
  const offer = reading.data.value?.offer;
  if (offer?.pricing !== "unknown") return null;
  return (
    <>
      {offer.problem && <Message text={`${offer.problem} `} />}
      <a href={link("model")} onClick={closeDialog}>
        {offer.problem ? "Choose a model" : "Give its price"}
      </a>
    </>
  );
}

function AutomaticStatus({ automatic, offer, step, failure }: Schemas["ReadingState"]) {
  const spent = `${formatPrice(automatic.spent)} of ${formatPrice(automatic.daily_limit)} spent in 24 hours`;
  const trouble = automatic.held ?? failure;
  return (
    <div class="automatic">
      <p>
        Automatic reading is {automatic.on ? "on" : "off"}
        {automatic.on && offer.pricing === "known" && `: ${spent}`}.
        <span role="status" class={trouble && !step ? "trouble" : undefined}>
          {step ? `${step}…` : trouble && <Message text={trouble} />}
        </span>
      </p>
      <Button kind="quiet" onClick={() => openDialog("automatic")}>
        {automatic.on ? "Change…" : "Turn on…"}
      </Button>
    </div>
  );
}
