import { Button } from "../ui/Button";

/** A button that downloads a text as a file, with no help from the server. */
export function DownloadText({ name, text }: { name: string; text: () => string }) {
  function download() {
    const href = URL.createObjectURL(new Blob([text()], { type: "text/markdown" }));
    Object.assign(document.createElement("a"), { href, download: `${name}.md` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
  return <Button onClick={download}>Download a copy</Button>;
}
