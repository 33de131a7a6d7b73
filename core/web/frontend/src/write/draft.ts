import { batch, computed, signal } from "@preact/signals";
import { answer, api, isConflict } from "../api/client";
import type { OpenChapter } from "../api/types";
import { lengthOf, placeAt, type Span, scenesOf } from "../editor/layout";
import { inBrief, showImpact } from "../findings/impact";
import { folder } from "../state/book";
import { keep, recall } from "../state/storage";
import { attempt, tell } from "../state/toasts";

const IDLE_BEFORE_SAVING_MS = 60_000;

/** With an `id`, that chapter wherever it stands, unless it has been taken out. */
export const readChapter = (number: number, id?: number) =>
  answer(api.GET("/api/v1/manuscript/chapters/{number}", { params: { path: { number }, query: { id } } }));

/** A chapter in the editor. What is typed is kept in the browser at once, and becomes a version when it is saved. */
export class Draft {
  readonly text = signal("");
  readonly selection = signal<Span>({ from: 0, to: 0 });
  readonly saving = signal(false);
  /** A newer text, which this one was not made from. */
  readonly rival = signal<OpenChapter | null>(null);
  readonly askAboutRival = signal(false);
  /** The text that this one was made from. */
  readonly saved;

  readonly isDirty = computed(() => this.text.value.trim() !== this.saved.value.text.trim());
  readonly scenes = computed(() => scenesOf(this.text.value));
  readonly lengths = computed(() => this.scenes.value.map(({ from, to }) => lengthOf(this.text.value.slice(from, to))));
  readonly length = computed(() => this.lengths.value.reduce((sum, length) => sum + length, 0));
  readonly scene = computed(() => placeAt(this.scenes.value, this.selection.value.from).scene);

  private readonly key: string;
  private queue = Promise.resolve(true);
  private timer?: number;
  private isKept: boolean;

  constructor(chapter: OpenChapter) {
    this.key = `draft:${folder.peek()}:${chapter.id}`;
    const kept = recall<{ text: string; saved: OpenChapter }>(this.key);
    this.saved = signal(kept ? { ...kept.saved, number: chapter.number } : chapter);
    this.isKept = kept !== null;
    this.text.value = kept?.text ?? chapter.text;
    this.takeUp(chapter);
  }

  get number() {
    return this.saved.peek().number;
  }

  type(text: string) {
    this.text.value = text;
    this.remember();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.rival.value || this.save(), IDLE_BEFORE_SAVING_MS);
  }

  /** Follow the book, unless that would lose what was typed. */
  takeUp(chapter: OpenChapter) {
    const isNewer = chapter.checksum !== this.saved.value.checksum && chapter.text !== this.text.value;
    batch(() => {
      if (isNewer && this.isDirty.value) {
        this.askAboutRival.value ||= this.rival.value?.checksum !== chapter.checksum;
        this.rival.value = chapter;
        return;
      }
      if (isNewer) this.text.value = chapter.text;
      this.saved.value = chapter;
      this.rival.value = null;
    });
    this.remember();
  }

  /** Whether all that was typed is saved by the end. */
  save(): Promise<boolean> {
    clearTimeout(this.timer);
    this.queue = this.queue.then(async () => {
      if (!this.isDirty.value) return true;
      this.askAboutRival.value = true;
      return !this.rival.value && (await attempt(() => this.store(this.text.value))) && !this.rival.value;
    });
    return this.queue;
  }

  /** Both texts become versions, and the winner the current one. */
  async settle(winner: "mine" | "theirs") {
    const rival = this.rival.value;
    if (!rival) return;
    await this.store(this.text.value, rival.checksum);
    if (winner === "theirs" && !this.rival.value) {
      this.type(rival.text);
      await this.store(rival.text);
    }
  }

  private async store(text: string, checksum = this.saved.value.checksum) {
    const { id } = this.saved.value;
    this.saving.value = true;
    try {
      const params = { path: { number: this.number } };
      const request = api.PUT("/api/v1/manuscript/chapters/{number}", { params, body: { id, text, checksum } });
      const { chapter, ...impact } = await answer(request);
      batch(() => {
        if (this.text.value === text && chapter.text.trim() !== text.trim()) this.text.value = chapter.text;
        this.saved.value = chapter;
        this.rival.value = null;
      });
      this.remember();
      showImpact(impact);
      tell(`Chapter ${chapter.number} is saved. ${inBrief(impact)}`);
    } catch (error) {
      if (!isConflict(error)) throw error;
      const present = await readChapter(this.number, id);
      if (present.id === id) this.takeUp(present);
      if (this.isDirty.value && !this.rival.value) throw new Error("The chapters were reordered. Save again.");
    } finally {
      this.saving.value = false;
    }
  }

  private remember() {
    // Another tab may have unsaved text under this key, which only that tab may forget.
    if (this.isDirty.value) keep(this.key, { text: this.text.value, saved: this.saved.value });
    else if (this.isKept) keep(this.key, null);
    this.isKept = this.isDirty.value;
  }
}
