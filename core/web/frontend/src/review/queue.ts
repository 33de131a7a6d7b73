import { batch, computed, signal } from "@preact/signals";
import { api, unwrap } from "../api/client";
import type { Proposal, Schemas } from "../api/types";
import { pendingProposals, refreshBook } from "../state/book";
import { Remote } from "../state/remote";
import { tryChange } from "../state/toasts";
import { contains } from "../ui/Form";

const CHAPTER = /^\s*(?:chapter\s*)?(\d+)\s*$/i;

/** Holds the cursor, selection and decisions of one review. Keys act at once, and their requests follow in order. */
export class ReviewQueue {
  readonly query = signal("");
  readonly selected = signal(new Set<string>());
  readonly correcting = signal<Proposal | null>(null);
  /** What Undo takes back. The book keeps it, so it outlasts this dialog and the page. */
  readonly latest = new Remote(() => unwrap(api.GET("/api/v1/review/latest")));
  /** The proposals that are decided, but still in the list as it was last read. */
  private readonly leaving = signal<Proposal[][]>([]);
  private readonly wanted = signal(0);
  private requests: Promise<unknown> = Promise.resolve();

  readonly rows = computed(() => {
    const decided = new Set(this.leaving.value.flat().map(({ id }) => id));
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
    this.hide(proposals);
    this.enqueue(async () => {
      await tryChange(() => unwrap(api.POST("/api/v1/review/decide", { body })));
      this.forget(proposals);
    });
  }

  async correct(proposal: Proposal, wording: Omit<Schemas["CorrectionRequest"], "id">) {
    await unwrap(api.POST("/api/v1/review/correct", { body: { id: proposal.id, ...wording } }));
    this.forget(this.hide([proposal]));
    refreshBook();
  }

  /** Takes back the latest decision, and moves to the first proposal that it brings back. */
  undo() {
    return this.enqueue(async () => {
      await this.latest.reload();
      const ids = this.latest.data.value?.ids;
      if (!ids || !(await tryChange(() => unwrap(api.POST("/api/v1/review/undo", { body: { ids } }))))) return;
      await pendingProposals.reload();
      this.moveTo(this.rows.value.findIndex(({ id }) => ids.includes(id)));
    });
  }

  private hide(proposals: Proposal[]) {
    const ids = new Set(proposals.map(({ id }) => id));
    batch(() => {
      this.leaving.value = [...this.leaving.value, proposals];
      this.selected.value = new Set([...this.selected.value].filter((id) => !ids.has(id)));
    });
    return proposals;
  }

  /** Stops hiding them once the list has been read again. */
  private async forget(proposals: Proposal[]) {
    await pendingProposals.reload();
    this.leaving.value = this.leaving.value.filter((other) => other !== proposals);
  }

  private enqueue(request: () => Promise<void>) {
    this.requests = this.requests.then(request);
    return this.requests;
  }
}
