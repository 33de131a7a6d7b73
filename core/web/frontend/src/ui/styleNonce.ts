import { EditorView } from "@codemirror/view";

/** Lets an editor add its styles, which the page's content security policy would otherwise refuse. */
export const styleNonce = EditorView.cspNonce.of(
  document.querySelector<HTMLMetaElement>("meta[name=style-nonce]")?.content ?? "",
);
