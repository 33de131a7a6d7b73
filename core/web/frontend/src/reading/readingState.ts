import { computed, effect, untracked } from "@preact/signals";
import { api, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { allFindings } from "../findings/locations";
import { isRunning } from "../runs/run";
import { findings } from "../state/book";
import { dialog } from "../state/panels";
import { Remote, revision } from "../state/remote";
import { link, navigate, route } from "../state/route";
import { showToast } from "../state/toasts";
import { counted, formatMoney, formatNumber } from "../ui/format";
import { draft } from "../write/currentChapter";

const PAUSE_BEFORE_READING_MS = 3000;
const WATCHING_MS = 800;
const LOOKING_AGAIN_MS = 60_000;

export const fetchReading = (chapter?: number) =>
  unwrap(api.GET("/api/v1/quality/reading", { params: { query: { chapter } } }));

/** What no model has read yet, what that would cost, and the state of the automatic reading. */
export const reading = new Remote(() => fetchReading());

/** Writes an amount with a dollar sign, unless the prices are the author's own, which may be in any currency. */
export const formatPrice = (amount: number) => formatMoney(amount, reading.data.value?.offer.in_dollars);

/** Ends a sentence that begins with the work, as in "Reading them costs about 0.42.". */
export function describeCost({ is_paid, cost, tokens }: Schemas["Estimate"]) {
  if (!is_paid) return "is free with this model.";
  if (cost !== null) return `costs about ${formatPrice(cost)}.`;
  return `takes about ${formatNumber(Math.ceil(tokens / 1000) * 1000)} tokens, at a price that is not known.`;
}

/** Puts a run's estimated calls, tokens and cost into words. */
export function describeEstimate({ calls, tokens, cost }: Schemas["RunEstimate"]) {
  const price = cost === null ? "" : `, costing about ${formatPrice(cost)}`;
  return `about ${counted(calls, "call")} and ${formatNumber(tokens)} tokens of a paid model${price}`;
}

// The model and its prices are not part of the book's revision, and are changed on another page.
const page = computed(() => route.value.page);
effect(() => {
  [page.value, isRunning.value];
  if (revision.value) untracked(reading.reload);
});

async function startAutomatically() {
  await api.POST("/api/v1/quality/reading/automatic/start").catch(() => null); // The polling tells of a lost server.
  await reading.reload();
}

effect(() => {
  const state = reading.data.value;
  if (!state?.automatic.on || isRunning.value) return;
  reading.failure.value; // A failed request is tried again too.
  const timer =
    state.should_start && !draft.value?.isDirty.value && !dialog.value
      ? setTimeout(startAutomatically, PAUSE_BEFORE_READING_MS)
      : setTimeout(reading.reload, state.step ? WATCHING_MS : LOOKING_AGAIN_MS);
  return () => clearTimeout(timer);
});

/** Says what an automatic reading found, since it has no run bar, and never moves what the author is looking at. */
async function tellOfNewFindings(known: Set<string>) {
  await findings.reload();
  const count = allFindings.value.filter(({ id, cause }) => cause && !known.has(id)).length;
  const action = { label: "Show", run: () => navigate(link("findings")) };
  if (count) showToast(`The automatic reading found ${counted(count, "conflict")}.`, { action });
}

const isReadingByItself = computed(() => !!reading.data.value?.step);
effect(() => {
  if (!isReadingByItself.value) return;
  const known = new Set(allFindings.peek().map(({ id }) => id));
  return () => void tellOfNewFindings(known);
});
