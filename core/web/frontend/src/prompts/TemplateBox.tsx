import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { Compartment } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { useLayoutEffect, useRef } from "preact/hooks";
import { styleNonce } from "../ui/styleNonce";

interface Props {
  text: string;
  wrongLines: number[];
  onChange: (text: string) => unknown;
  onSave: () => unknown;
}

const marks = new Compartment();
const wrongLine = Decoration.line({ class: "wrong-line" });

/** Edits a template's text, with numbered lines, and marks those that have a mistake. */
export function TemplateBox(props: Props) {
  const element = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    const save = { key: "Mod-s", run: () => !!latest.current.onSave(), stopPropagation: true };
    view.current = new EditorView({
      parent: element.current as HTMLElement,
      doc: props.text,
      extensions: [
        styleNonce,
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "The prompt’s text" }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged) latest.current.onChange(state.doc.toString());
        }),
        lineNumbers(),
        history(),
        marks.of([]),
        keymap.of([save, ...defaultKeymap, ...historyKeymap]),
      ],
    });
    return () => view.current?.destroy();
  }, []);

  useLayoutEffect(() => {
    const doc = view.current?.state.doc;
    if (doc && doc.toString() !== props.text) {
      view.current?.dispatch({ changes: { from: 0, to: doc.length, insert: props.text } });
    }
  }, [props.text]);

  useLayoutEffect(() => {
    const marked = EditorView.decorations.compute(["doc"], ({ doc }) =>
      Decoration.set(props.wrongLines.map((line) => wrongLine.range(doc.line(Math.min(line, doc.lines)).from))),
    );
    view.current?.dispatch({ effects: marks.reconfigure(marked) });
  }, [props.wrongLines.join()]);

  return <div ref={element} class="template-box" />;
}
