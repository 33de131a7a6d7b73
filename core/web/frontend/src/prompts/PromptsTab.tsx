import { route } from "../state/route";
import { PromptEditor } from "./PromptEditor";
import { PromptList } from "./PromptList";

/** Shows the list of prompts, or the one that the address names. */
export function PromptsTab() {
  const name = route.value.parts[1];
  return name ? <PromptEditor key={name} name={name} /> : <PromptList />;
}
