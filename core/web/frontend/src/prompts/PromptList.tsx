import { useSignal } from "@preact/signals";
import { api, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { useRemote } from "../state/remote";
import { link } from "../state/route";
import { EmptyState, Loaded } from "../ui/Feedback";
import { contains, SearchBox } from "../ui/Form";

type Prompt = Schemas["ListedPrompt"];

const GROUPS: [string, string][] = [
  ["system/", "Standing instructions"],
  ["scene/", "Writing scenes"],
  ["planning/", "Planning"],
  ["reading/", "Facts and summaries"],
  ["continuity/", "Continuity and questions"],
];

/** Lists the prompts by the work that they do, each with its purpose. */
export function PromptList() {
  const prompts = useRemote(() => unwrap(api.GET("/api/v1/prompts")));
  const query = useSignal("");
  const matches = ({ name, purpose }: Prompt) => contains(`${name} ${purpose}`, query.value);
  return (
    <Loaded remote={prompts}>
      {(all) => (
        <>
          <SearchBox label="Find a prompt" value={query} />
          {!all.some(matches) && <EmptyState title="No prompt has those words" />}
          {GROUPS.map(([start, title]) => (
            <Group
              key={start}
              title={title}
              prompts={all.filter((each) => each.name.startsWith(start) && matches(each))}
            />
          ))}
        </>
      )}
    </Loaded>
  );
}

function Group({ title, prompts }: { title: string; prompts: Prompt[] }) {
  if (!prompts.length) return null;
  return (
    <section class="prompt-group">
      <h3>{title}</h3>
      <ol class="card">
        {prompts.map(({ name, purpose, overridden, problem }) => (
          <li key={name}>
            <p class="bar">
              <a href={link("book", "prompts", name)}>{name}</a>
              {overridden && <span class="tag">Yours</span>}
              {problem && <span class="tag error">Mistake in line {problem.line}</span>}
            </p>
            <p>{purpose}</p>
          </li>
        ))}
      </ol>
    </section>
  );
}
