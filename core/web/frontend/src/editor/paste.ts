import { isolateHistory } from "@codemirror/commands";
import { EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { api, errorMessage, unwrap } from "../api/client";
import { readStored, writeStored } from "../state/storage";
import { showToast } from "../state/toasts";
import { withPairedMarks } from "./emphasis";
import type { Span } from "./layout";

/** Stands for what was last copied in the editor, in any tab. That is prose already, so it is pasted as it is. */
const fingerprint = (text: string) => `${text.length}:${text.slice(0, 12)}`;

function copy(text: string, state: EditorView["state"]) {
  const copied = withPairedMarks(text, state);
  writeStored("copied", fingerprint(copied));
  return copied;
}

async function readPaste(body: { html: string; text: string }) {
  try {
    const { text, notices } = await unwrap(api.POST("/api/v1/editor/paste", { body }));
    if (notices.length) showToast(notices.join(" "));
    return text;
  } catch (error) {
    showToast(`That was pasted as plain text. ${errorMessage(error)}`, { failed: true });
    return body.text;
  }
}

/** Holds the place of each paste while the engine reads it, so that what is typed meanwhile comes after it. */
class Pastes {
  private readonly places = new Set<Span>();
  private queue = Promise.resolve();

  constructor(private readonly view: EditorView) {}

  update({ changes }: ViewUpdate) {
    for (const place of this.places) {
      const isReplaced = changes.touchesRange(place.from, place.to);
      place.from = changes.mapPos(place.from, -1);
      place.to = isReplaced ? place.from : changes.mapPos(place.to, -1);
    }
  }

  add(html: string, text: string) {
    const { from, to } = this.view.state.selection.main;
    const [place, reading] = [{ from, to }, readPaste({ html, text })];
    this.places.add(place);
    this.queue = this.queue.then(async () => this.insert(place, await reading));
  }

  private insert(place: Span, insert: string) {
    const { state } = this.view;
    this.places.delete(place);
    if (!insert) return;
    const changes = state.changes({ ...place, insert });
    const isInPlace = state.selection.main.from === place.from && state.selection.main.to === place.to;
    const selection = isInPlace ? { anchor: place.from + insert.length } : state.selection.map(changes, 1);
    const annotations = isolateHistory.of("full");
    this.view.dispatch({ changes, selection, annotations, userEvent: "input.paste", scrollIntoView: true });
  }
}

const pastes = ViewPlugin.fromClass(Pastes, {
  eventHandlers: {
    paste({ clipboardData }) {
      const html = clipboardData?.getData("text/html") ?? "";
      const text = clipboardData?.getData("text/plain").replace(/\r\n?/g, "\n") ?? "";
      if (!html && (!text.includes("\n") || fingerprint(text) === readStored("copied"))) return false;
      this.add(html, text);
      return true;
    },
  },
});

/** Has the engine turn a paste into prose, with its italics, bold and paragraphs. */
export const paste = [pastes, EditorView.clipboardOutputFilter.of(copy)];
