/** Asks the engine where the parts of the edited text are. The page parses no chapter itself. */

import { presentableDiff } from "@codemirror/merge";
import { ChangeSet } from "@codemirror/state";
import type { ReadonlySignal } from "@preact/signals";
import { api, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { Remote } from "../state/remote";

export type Span = Schemas["TextSpan"];
export type Scene = Schemas["SceneSpan"];
export type Layout = Schemas["LayoutResponse"] & { text: string };

/** A paragraph of a chapter. Both numbers count from 1. */
export interface ParagraphPosition {
  scene: number;
  paragraph: number;
}

const BETWEEN_REQUESTS_MS = 200;

/** The layout of a text that is being typed. It trails the text by a moment, so act on `current()`. */
export class LiveLayout extends Remote<Layout> {
  private timer?: number;
  private askedAt = 0;

  constructor(private readonly text: ReadonlySignal<string>) {
    super(async () => {
      const body = { text: text.peek() };
      return { ...(await unwrap(api.POST("/api/v1/editor/layout", { body }))), ...body };
    });
    text.subscribe(() => {
      this.timer ??= setTimeout(() => this.ask(), Math.max(0, this.askedAt + BETWEEN_REQUESTS_MS - Date.now()));
    });
  }

  /** Gives the layout of the text as it is now, or throws. */
  async current(): Promise<Layout> {
    for (;;) {
      const layout = this.data.peek();
      if (layout?.text === this.text.peek()) return layout;
      await this.reload();
      if (this.failure.peek()) throw this.failure.peek();
    }
  }

  private ask() {
    [this.timer, this.askedAt] = [undefined, Date.now()];
    this.reload();
  }
}

/** Finds the paragraph that holds this offset, or else the last before it. */
export function paragraphAt(scenes: Scene[], offset: number): ParagraphPosition {
  const scene = scenes.findLast(({ from }) => from <= offset) ?? scenes[0];
  const index = scene?.paragraphs.findLastIndex(({ from }) => from <= offset) ?? 0;
  return { scene: scene?.number ?? 1, paragraph: Math.max(0, index) + 1 };
}

/** Describes the way from one text to another as small edits, so that what is between them keeps its place. */
export function changeBetween(old: string, text: string): ChangeSet {
  const changes = presentableDiff(old, text, { scanLimit: 5000, timeout: 100 });
  return ChangeSet.of(
    changes.map(({ fromA, toA, fromB, toB }) => ({ from: fromA, to: toA, insert: text.slice(fromB, toB) })),
    old.length,
  );
}

/** Follows a span through an edit. What is typed at its edges stays outside. */
export function mapSpan<T extends Span>(span: T, changes: ChangeSet): T {
  return { ...span, from: changes.mapPos(span.from, 1), to: changes.mapPos(span.to, -1) };
}

/** Finds quotes in the edited text, as it is when the answer comes. An empty quote gives its paragraph. */
export async function locatePassages(text: ReadonlySignal<string>, wanted: (ParagraphPosition & { quote: string })[]) {
  const passages = wanted.map(({ scene, paragraph, quote }) => ({ scene, paragraph, quote }));
  const body = { text: text.peek(), passages };
  const spans = passages.length ? await unwrap(api.POST("/api/v1/editor/locate", { body })) : [];
  const changes = changeBetween(body.text, text.peek());
  return spans.map((span) => span && mapSpan(span, changes)).map((span) => (span && span.from < span.to ? span : null));
}
