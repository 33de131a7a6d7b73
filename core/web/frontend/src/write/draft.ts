import { batch, computed, signal } from "@preact/signals";
import { api, errorMessage, isConflict, isRefusal, unwrap } from "../api/client";
import type { Change, OpenChapter, Schemas } from "../api/types";
import { LiveLayout, paragraphAt, type Span } from "../editor/layout";
import { showImpact, summariseImpact } from "../findings/impact";
import { forgetOrphan, type Orphan, TextSlot, type UnsavedText } from "../saving/unsavedTexts";
import { refreshBook } from "../state/book";
import { showToast } from "../state/toasts";

const IDLE_BEFORE_SAVING_MS = 60_000;
/** The rest after which text is saved that is at risk: the last save failed, or the browser has no room for it. */
const IDLE_WHEN_AT_RISK_MS = 3000;
const IDLE_BEFORE_MERGING_MS = 1000;

export type Side = NonNullable<Schemas["ChapterEdit"]["prefer"]>;

/** Fetches a chapter. An `id` finds it wherever it has moved, unless it has been removed. */
export const readChapter = (number: number, id?: number) =>
  unwrap(api.GET("/api/v1/manuscript/chapters/{number}", { params: { path: { number }, query: { id } } }));

export const readsTheSame = (one: string, other: string) => one.trim() === other.trim();

/**
 * A chapter in the editor. What is typed is kept in the browser at once, and becomes a version when it is saved.
 *
 * `text` is always an edit of `base`. If the server has gone on from `base` too, it merges the two.
 */
export class Draft {
  readonly text = signal("");
  readonly selection = signal<Span>({ from: 0, to: 0 });
  readonly saving = signal(false);
  /** The chapter as the server last gave it. */
  readonly saved;
  /** The paragraphs that were changed both here and in the newer text that has this checksum. */
  readonly conflicting = signal<{ clashes: Change[]; checksum: string } | null>(null);
  /** Why the last save failed, if it did. */
  readonly problem = signal<string | null>(null);
  /** False while the browser's storage will not take the unsaved text. */
  readonly isStored = signal(true);
  readonly isTouched = signal(false);

  private readonly base = signal("");
  /** The bare title that an unwritten chapter was begun with, which is nothing to save. */
  private readonly blank = signal<string | null>(null);

  readonly isDirty = computed(
    () => !readsTheSame(this.text.value, this.base.value) && this.text.value.trim() !== this.blank.value,
  );
  readonly layout = new LiveLayout(this.text);
  /** These trail the text by a moment. To act on the cursor's place, await `layout.current()`. */
  readonly scenes = computed(() => this.layout.data.value?.scenes ?? []);
  readonly length = computed(() => this.layout.data.value?.length ?? 0);
  readonly scene = computed(() => paragraphAt(this.scenes.value, this.selection.value.from).scene);

  private readonly slot = new TextSlot();
  private queue: Promise<unknown> = Promise.resolve();
  private saveTimer?: number;
  private mergeTimer?: number;
  private sent?: string;
  private typedAt?: number;
  private isClosed = false;

  constructor(chapter: OpenChapter) {
    this.saved = signal(chapter);
    this.text.value = this.base.value = chapter.text;
  }

  get number() {
    return this.saved.peek().number;
  }

  setText(text: string) {
    if (text === this.text.peek()) return;
    this.typedAt = Date.now();
    batch(() => {
      this.text.value = text;
      this.isTouched.value = true;
    });
    this.afterChange(IDLE_BEFORE_MERGING_MS);
  }

  /** Starts an unwritten chapter from its title and the scenes that a model drafted. */
  begin({ text, scenes }: Schemas["DraftedScenes"]) {
    if (!scenes.length) this.blank.value = text.trim();
    this.setText(text);
  }

  /** Takes up text that an editor left unsaved. This one must have none of its own. */
  adopt(orphan: Orphan) {
    ({ sent: this.sent, typedAt: this.typedAt } = orphan);
    batch(() => {
      this.text.value = orphan.text;
      this.base.value = orphan.base;
      this.updateFromServer(this.saved.value);
    });
    forgetOrphan(orphan);
    this.storeLocally(); // Again, in case there is room only now.
    if (this.isDirty.value) showToast(`Your unsaved text is back in chapter ${this.number}.`);
  }

  /** Takes the server's text, or has it merged with what was typed. */
  updateFromServer(chapter: OpenChapter) {
    batch(() => {
      this.saved.value = chapter;
      if (chapter.text === this.base.value) return;
      if (chapter.text === this.sent || readsTheSame(chapter.text, this.text.value)) this.base.value = chapter.text;
      else if (!this.isDirty.value) this.text.value = this.base.value = chapter.text;
      this.blank.value = null;
    });
    this.afterChange(0);
  }

  /** Saves what was typed, and returns whether all of it is saved. If not, `problem` or `conflicting` says why. */
  save({ quietly = false } = {}): Promise<boolean> {
    return this.inTurn(async () => {
      if (!this.isDirty.value) return true;
      try {
        return await this.store(quietly);
      } catch (error) {
        this.problem.value = errorMessage(error);
        if (!isRefusal(error)) this.saveAfterRest();
        return false;
      }
    });
  }

  /** Settles the paragraphs in conflict, and saves. The side that is turned down is kept as a version. */
  resolveConflict(prefer: Side) {
    const checksum = this.conflicting.value?.checksum;
    return this.inTurn(async () => {
      if (checksum && !(await this.store(false, { prefer, checksum }))) {
        throw new Error("The chapter has changed once more, so nothing was saved. Look again before you choose.");
      }
    });
  }

  /** Goes back to the saved text. The editor's undo brings back what was typed. */
  discardChanges() {
    this.base.value = this.saved.value.text;
    this.setText(this.saved.value.text);
  }

  /** Saves, and leaves whatever could not be saved to be offered again. */
  async close() {
    this.isClosed = true;
    await this.save();
    clearTimeout(this.saveTimer);
    clearTimeout(this.mergeTimer);
    await this.slot.release(this.unsaved());
  }

  /** Makes a last try as the page closes: the browser's storage or, failing that, the server. */
  keepOnLeaving() {
    this.storeLocally();
    if (!this.isStored.value) this.send({}, true).catch(() => {});
  }

  private inTurn<T>(work: () => Promise<T>) {
    const done = this.queue.then(work);
    this.queue = done.catch(() => {});
    return done;
  }

  private afterChange(mergeDelay: number) {
    const isBehind = this.base.peek() !== this.saved.peek().text;
    if (!this.isDirty.peek()) this.problem.value = null;
    if (!isBehind) this.conflicting.value = null;
    this.storeLocally();
    // A reading that brought nothing new must not put off the save.
    if (mergeDelay || !this.saveTimer) this.saveAfterRest();
    clearTimeout(this.mergeTimer);
    // If the server cannot be reached now, the save will merge.
    if (isBehind) this.mergeTimer = setTimeout(() => this.inTurn(() => this.merge()).catch(() => {}), mergeDelay);
  }

  private saveAfterRest() {
    clearTimeout(this.saveTimer);
    this.saveTimer = undefined;
    if (this.isClosed || !this.isDirty.peek()) return;
    const isAtRisk = this.problem.peek() || !this.isStored.peek();
    const save = () => {
      this.saveTimer = undefined;
      this.save({ quietly: true });
    };
    this.saveTimer = setTimeout(save, isAtRisk ? IDLE_WHEN_AT_RISK_MS : IDLE_BEFORE_SAVING_MS);
  }

  /** Brings the server's newer changes into the text, or notes the paragraphs where that takes a choice. */
  private async merge() {
    const [base, mine, { text: theirs, checksum }] = [this.base.value, this.text.value, this.saved.value];
    if (base === theirs) return;
    const { text, clashes } = await unwrap(api.POST("/api/v1/manuscript/merge", { body: { base, mine, theirs } }));
    if (base !== this.base.value || theirs !== this.saved.value.text) return;
    this.conflicting.value = clashes.length ? { clashes, checksum } : null;
    if (clashes.length || mine !== this.text.value) return; // The next pause in the typing tries again.
    batch(() => {
      this.text.value = text;
      this.base.value = theirs;
    });
    this.afterChange(0);
  }

  private send(choice: Partial<Schemas["ChapterEdit"]>, keepalive = false) {
    const { id, number, checksum } = this.saved.value;
    const body = { id, checksum, text: this.text.value, base: this.base.value, ...choice };
    return unwrap(api.PUT("/api/v1/manuscript/chapters/{number}", { params: { path: { number } }, body, keepalive }));
  }

  /** Returns false if a conflict kept the text from being saved. */
  private async store(quietly: boolean, choice = {}) {
    const { id } = this.saved.value;
    this.saving.value = true;
    try {
      if (this.sent !== undefined) await this.readAgain(id); // An earlier save may have arrived after all.
      const text = this.text.value;
      this.sent = text;
      this.storeLocally();
      const { chapter, ...impact } = await this.send(choice);
      batch(() => {
        this.base.value = text;
        this.sent = undefined;
        this.problem.value = this.conflicting.value = this.blank.value = null;
        this.updateFromServer(chapter);
      });
      showImpact(impact);
      if (!quietly) showToast(`Chapter ${chapter.number} is saved. ${summariseImpact(impact)}`);
    } catch (error) {
      if (!isConflict(error)) throw error;
      this.sent = undefined;
      this.problem.value = null;
      await this.readAgain(id);
      await this.merge();
      return !this.isDirty.value;
    } finally {
      this.saving.value = false;
    }
    await refreshBook().catch(() => {}); // The text is saved, and the next poll tries again.
    return true;
  }

  private async readAgain(id: number) {
    const present = await readChapter(1, id);
    if (present.id === id) this.updateFromServer(present);
  }

  private unsaved(): UnsavedText | null {
    const { sent, typedAt } = this;
    const [id, text, base] = [this.saved.peek().id, this.text.peek(), this.base.peek()];
    return this.isDirty.peek() ? { id, text, base, sent, typedAt } : null;
  }

  private storeLocally() {
    this.isStored.value = this.slot.write(this.unsaved()) || !this.isDirty.peek();
  }
}
