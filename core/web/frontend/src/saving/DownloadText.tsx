import { Button } from "../ui/Button";
import { saveFile } from "../ui/saveFile";

/** A button that downloads a text as a file, with no help from the server. */
export function DownloadText({ name, text }: { name: string; text: () => string }) {
  const download = () => saveFile(new Blob([text()], { type: "text/markdown" }), `${name}.md`);
  return <Button onClick={download}>Download a copy</Button>;
}
