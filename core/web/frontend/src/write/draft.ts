import { batch, computed, signal } from "@preact/signals";
import { api, isConflict, unwrap } from "../api/client";
import type { OpenChapter } from "../api/types";
import { countWords, paragraphAt, type Span, splitScenes } from "../editor/scenes";
import { showImpact, summariseImpact } from "../findings/impact";
import { folder } from "../state/book";
import { readStored, writeStored } from "../state/storage";
import { showToast, tryChange } from "../state/toasts";

const IDLE_BEFORE_SAVING_MS = 60_000;

/** Fetches a chapter. An `id` finds it wherever it has moved, unless it has been removed. */
export const readChapter = (number: number, id?: number) =>
  unwrap(api.GET("/api/v1/manuscript/chapters/{number}", { params: { path: { number }, query: { id } } }));

/** A chapter in the editor. What is typed is kept in the browser at once, and becomes a version when it is saved. */
export class Draft {
  readonly text = signal("");
  readonly selection = signal<Span>({ from: 0, to: 0 });
  readonly saving = signal(false);
  /** A newer text, which this one was not made from. */
  readonly conflicting = signal<OpenChapter | null>(null);
  readonly showConflict = signal(false);
  /** The text that this one was made from. */
  readonly saved;

  readonly isDirty = computed(() => this.text.value.trim() !== this.saved.value.text.trim());
  readonly scenes = computed(() => splitScenes(this.text.value));
  readonly lengths = computed(() => this.scenes.value.map(({ prose }) => countWords(prose)));
  readonly length = computed(() => this.lengths.value.reduce((sum, length) => sum + length, 0));
  readonly scene = computed(() => paragraphAt(this.scenes.value, this.selection.value.from).scene);

  private readonly key: string;
  private queue = Promise.resolve(true);
  private timer?: number;
  private isKept: boolean;

  constructor(chapter: OpenChapter) {
    this.key = `draft:${folder.peek()}:${chapter.id}`;
    const kept = readStored<{ text: string; saved: OpenChapter }>(this.key);
    this.saved = signal(kept ? { ...kept.saved, number: chapter.number } : chapter);
    this.isKept = kept !== null;
    this.text.value = kept?.text ?? chapter.text;
    this.updateFromServer(chapter);
  }

  get number() {
    return this.saved.peek().number;
  }

  setText(text: string) {
    this.text.value = text;
    this.storeLocally();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.conflicting.value || this.save(), IDLE_BEFORE_SAVING_MS);
  }

  /** Takes the server's text, or records a conflict if that would lose what was typed. */
  updateFromServer(chapter: OpenChapter) {
    const isNewer = chapter.checksum !== this.saved.value.checksum && chapter.text !== this.text.value;
    batch(() => {
      if (isNewer && this.isDirty.value) {
        this.showConflict.value ||= this.conflicting.value?.checksum !== chapter.checksum;
        this.conflicting.value = chapter;
        return;
      }
      if (isNewer) this.text.value = chapter.text;
      this.saved.value = chapter;
      this.conflicting.value = null;
    });
    this.storeLocally();
  }

  /** Saves what was typed, and returns whether all of it is saved. */
  save(): Promise<boolean> {
    clearTimeout(this.timer);
    this.queue = this.queue.then(async () => {
      if (!this.isDirty.value) return true;
      this.showConflict.value = true;
      return !this.conflicting.value && (await tryChange(() => this.store(this.text.value))) && !this.conflicting.value;
    });
    return this.queue;
  }

  /** Saves both texts as versions, and makes the winner the current one. */
  async resolveConflict(winner: "mine" | "theirs") {
    const newer = this.conflicting.value;
    if (!newer) return;
    await this.store(this.text.value, newer.checksum);
    if (winner === "theirs" && !this.conflicting.value) {
      this.setText(newer.text);
      await this.store(newer.text);
    }
  }

  private async store(text: string, checksum = this.saved.value.checksum) {
    const { id } = this.saved.value;
    this.saving.value = true;
    try {
      const params = { path: { number: this.number } };
      const request = api.PUT("/api/v1/manuscript/chapters/{number}", { params, body: { id, text, checksum } });
      const { chapter, ...impact } = await unwrap(request);
      batch(() => {
        if (this.text.value === text && chapter.text.trim() !== text.trim()) this.text.value = chapter.text;
        this.saved.value = chapter;
        this.conflicting.value = null;
      });
      this.storeLocally();
      showImpact(impact);
      showToast(`Chapter ${chapter.number} is saved. ${summariseImpact(impact)}`);
    } catch (error) {
      if (!isConflict(error)) throw error;
      const present = await readChapter(this.number, id);
      if (present.id === id) this.updateFromServer(present);
      if (this.isDirty.value && !this.conflicting.value) throw new Error("The chapters were reordered. Save again.");
    } finally {
      this.saving.value = false;
    }
  }

  private storeLocally() {
    // Another tab may have unsaved text under this key, which only that tab may forget.
    if (this.isDirty.value) writeStored(this.key, { text: this.text.value, saved: this.saved.value });
    else if (this.isKept) writeStored(this.key, null);
    this.isKept = this.isDirty.value;
  }
}
