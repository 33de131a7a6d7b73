import { batch, computed, signal } from "@preact/signals";
import { api, unwrap } from "../api/client";
import type { Proposal, Schemas } from "../api/types";
import { pendingProposals } from "../state/book";
import { tryChange } from "../state/toasts";
import { contains } from "../ui/Form";
import { counted } from "../ui/format";

const CHAPTER = /^\s*(?:chapter\s*)?(\d+)\s*$/i;

interface Decision {
  summary: string;
  proposals: Proposal[];
  /** What the server takes to undo it. */
  ids: string[];
}

/** Holds the cursor, selection and decisions of one review. Keys act at once, and their requests follow in order. */
export class ReviewQueue {
  readonly query = signal("");
  readonly selected = signal(new Set<string>());
  readonly correcting = signal<Proposal | null>(null);
  readonly decisions = signal<Decision[]>([]);
  private readonly wanted = signal(0);
  private requests: Promise<unknown> = Promise.resolve();

  readonly rows = computed(() => {
    const decided = new Set(this.decisions.value.flatMap(({ proposals }) => proposals.map(({ id }) => id)));
    const chapter = Number(this.query.value.match(CHAPTER)?.[1]);
    const matches = (row: Proposal) => (chapter ? row.chapter === chapter : contains(row.text, this.query.value));
    return (pendingProposals.data.value ?? []).filter((row) => !decided.has(row.id) && matches(row));
  });
  readonly cursor = computed(() => Math.max(0, Math.min(this.wanted.value, this.rows.value.length - 1)));
  readonly current = computed(() => this.rows.value[this.cursor.value]);
  readonly chosen = computed(() => this.rows.value.filter(({ id }) => this.selected.value.has(id)));
  /** The form goes with its row, which may have been filtered out or decided meanwhile. */
  readonly isCorrecting = computed(() => this.rows.value.some(({ id }) => id === this.correcting.value?.id));

  moveTo(index: number) {
    this.wanted.value = index;
  }

  toggle(row = this.current.value) {
    const selected = new Set(this.selected.value);
    if (row && !selected.delete(row.id)) selected.add(row.id);
    this.selected.value = selected;
  }

  toggleAll() {
    const all = this.chosen.value.length < this.rows.value.length;
    this.selected.value = new Set(all ? this.rows.value.map(({ id }) => id) : []);
  }

  /** Approves or rejects `proposals`: by default the selected ones, or else the one at the cursor. */
  decide(verdict: Schemas["DecisionRequest"]["verdict"], proposals = this.chosen.value) {
    if (!proposals.length) proposals = this.rows.value.slice(this.cursor.value, this.cursor.value + 1);
    if (!proposals.length) return;
    const body = { ids: proposals.map(({ id }) => id), verdict };
    const what = proposals.length > 1 ? counted(proposals.length, "fact") : `“${proposals[0]?.text}”`;
    const decision = this.recordDecision({
      summary: `${verdict === "approved" ? "Approved" : "Rejected"} ${what}`,
      proposals,
      ids: [],
    });
    this.enqueue(async () => {
      const sent = await tryChange(async () => {
        decision.ids = (await unwrap(api.POST("/api/v1/review/decide", { body }))).ids;
      });
      if (!sent) this.forget(decision);
    });
  }

  async correct(proposal: Proposal, wording: Omit<Schemas["CorrectionRequest"], "id">) {
    const { ids } = await unwrap(api.POST("/api/v1/review/correct", { body: { id: proposal.id, ...wording } }));
    this.recordDecision({ summary: `Corrected “${proposal.text}”`, proposals: [proposal], ids });
    this.correcting.value = null;
  }

  undo() {
    this.enqueue(async () => {
      const decision = this.decisions.value.at(-1);
      if (!decision) return;
      const body = { ids: decision.ids };
      if (body.ids.length && !(await tryChange(() => unwrap(api.POST("/api/v1/review/undo", { body }))))) return;
      await pendingProposals.reload();
      this.forget(decision);
      this.moveTo(this.rows.value.findIndex(({ id }) => id === decision.proposals[0]?.id));
    });
  }

  private recordDecision(decision: Decision) {
    const ids = new Set(decision.proposals.map(({ id }) => id));
    batch(() => {
      this.decisions.value = [...this.decisions.value, decision];
      this.selected.value = new Set([...this.selected.value].filter((id) => !ids.has(id)));
    });
    return decision;
  }

  private forget(decision: Decision) {
    this.decisions.value = this.decisions.value.filter((other) => other !== decision);
  }

  private enqueue(request: () => Promise<void>) {
    this.requests = this.requests.then(request);
  }
}
