import type { Range } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { hiddenSpans } from "./comments";
import { SCENE_BREAK } from "./scenes";

const title = Decoration.line({ class: "chapter-title" });
const sceneBreak = Decoration.line({ class: "scene-break" });
const gap = Decoration.line({ class: "gap" });
const marker = Decoration.mark({ class: "marker" });
const titleMarker = Decoration.mark({ class: "marker title-marker" });
const comment = Decoration.mark({ class: "comment" });
const italic = Decoration.mark({ tagName: "em" });
const bold = Decoration.mark({ tagName: "strong" });

const EMPHASIS = /(\*\*|\*|_)(?![\s*_])([^*_]{1,2000})(?<!\s)\1/g;

function* decorate(text: string, from: number, isFirst: boolean): Generator<Range<Decoration>> {
  const heading = isFirst && /^#+ */.exec(text)?.[0];
  if (heading) yield* [title.range(from), titleMarker.range(from, from + heading.length)];
  else if (SCENE_BREAK.test(text)) yield sceneBreak.range(from);
  else if (!text) yield gap.range(from);
  for (const { 0: whole, 1: sign = "", index } of text.matchAll(EMPHASIS)) {
    const [start, end] = [from + index, from + index + whole.length];
    yield marker.range(start, start + sign.length);
    yield (sign === "**" ? bold : italic).range(start + sign.length, end - sign.length);
    yield marker.range(end - sign.length, end);
  }
}

/** Styles the title, scene breaks, comments and emphasis. Every character stays where it is, and can be edited. */
export const formatting = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const hidden = hiddenSpans(doc.toString());
  const ranges = hidden.map(({ from, to }) => comment.range(from, to));
  const top = hidden.reduce((at, { from, to }) => (from === at ? to : at), 0);
  let from = 0;
  for (const text of doc.iterLines()) {
    ranges.push(...decorate(text, from, from === top));
    from += text.length + 1;
  }
  return Decoration.set(ranges, true);
});
