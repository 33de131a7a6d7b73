import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { api, isConflict, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { refreshBook } from "../state/book";
import { useKeptFields } from "../state/keptFields";
import { type Remote, useRemote } from "../state/remote";
import { showToast, tryChange } from "../state/toasts";
import { Button } from "../ui/Button";
import { ErrorMessage, Loaded } from "../ui/Feedback";
import { useAction } from "../ui/Form";
import { Tabs } from "../ui/Tabs";
import { CompareTexts } from "../write/CompareTexts";
import { TemplateBox } from "./TemplateBox";

type Prompt = Schemas["OpenPrompt"];

const CHECK_AFTER_MS = 600;
const VIEWS = [
  { id: "edit", label: "Edit" },
  { id: "compare", label: "Compare with the default" },
];

/** Edits one prompt. Its mistakes are shown as it is typed, and it cannot be saved with any. */
export function PromptEditor({ name }: { name: string }) {
  const prompt = useRemote(() => unwrap(api.GET("/api/v1/prompts/text", { params: { query: { name } } })));
  return (
    <div class="prompt-editor">
      <a href="#/book/prompts">All prompts</a>
      <Loaded remote={prompt}>{(saved) => <PromptForm saved={saved} remote={prompt} />}</Loaded>
    </div>
  );
}

function PromptForm({ saved, remote }: { saved: Prompt; remote: Remote<Prompt> }) {
  const params = { query: { name: saved.name } };
  const edit = useSignal<Schemas["TextEdit"] | null>(null);
  useKeptFields(`prompt:${saved.name}`, { edit });
  const text = edit.value?.text ?? saved.text;
  const isOvertaken = !!edit.value && edit.value.checksum !== saved.checksum && text !== saved.text;
  const problems = useProblems(saved.name, text);
  const view = useSignal("edit");
  const work = useAction();

  async function save() {
    const sending = edit.value;
    if (!sending) return;
    const body = isOvertaken ? { ...sending, checksum: saved.checksum } : sending;
    const now = await unwrap(api.PUT("/api/v1/prompts/text", { params, body })).catch(async (error) => {
      if (isConflict(error)) await remote.reload();
      throw error;
    });
    remote.data.value = now;
    edit.value = edit.value === sending ? null : edit.value && { ...edit.value, checksum: now.checksum };
    await refreshBook();
  }

  function discard() {
    const typed = edit.value;
    edit.value = work.error.value = null;
    showToast("What you typed is discarded.", { action: { label: "Undo", run: () => (edit.value = typed) } });
  }

  const reset = () => tryChange(() => unwrap(api.DELETE("/api/v1/prompts/text", { params })));
  const type = (typed: string) =>
    (edit.value = typed === saved.text ? null : { checksum: saved.checksum, ...edit.value, text: typed });
  const wrongLines = problems.filter(({ name }) => name === saved.name).map(({ line }) => line);

  return (
    <>
      <header class="bar">
        <h3>{saved.name}</h3>
        {saved.overridden && <span class="tag">Yours</span>}
      </header>
      <p>{saved.purpose}</p>
      <Tabs label="View of the prompt" tabs={VIEWS} current={view.value} onChoose={(id) => (view.value = id)} />
      <div role="tabpanel" aria-label={VIEWS.find(({ id }) => id === view.value)?.label}>
        {view.value === "edit" ? (
          <TemplateBox
            text={text}
            wrongLines={wrongLines}
            onChange={type}
            onSave={() => isOvertaken || work.run(save)}
          />
        ) : (
          <CompareTexts texts={[saved.default, text]} labels={["The default", "Yours"]} />
        )}
      </div>
      <footer>
        {problems.map(({ name, line, problem }) => (
          <ErrorMessage key={name} message={`Line ${line}${name === saved.name ? "" : ` of ${name}`}: ${problem}.`} />
        ))}
        {work.error.value && !problems.length && <ErrorMessage message={work.error.value} />}
        {isOvertaken && <p class="notice">This prompt was changed elsewhere while you were editing it.</p>}
        <div class="actions">
          <span class="muted">{edit.value ? "Not saved yet. The model is still given the saved text." : ""}</span>
          {edit.value && <Button onClick={discard}>Discard my edits</Button>}
          {!edit.value && saved.overridden && <Button onClick={reset}>Reset to the default</Button>}
          <Button kind="primary" disabled={!edit.value || problems.length > 0} onClick={() => work.run(save)}>
            {isOvertaken ? "Replace it with mine" : "Save"}
          </Button>
        </div>
      </footer>
      <Names title="Variables" names={saved.variables} about="Put one in with {{ name }}. {# This #} is a comment." />
      <Names title="Fields" names={saved.fields} about="What a variable may have, as in {{ card.viewpoint }}." />
    </>
  );
}

/** Has the engine try the text, once the typing has paused. */
function useProblems(name: string, text: string) {
  const problems = useSignal<Schemas["PromptProblem"][]>([]);
  useEffect(() => {
    let isLatest = true;
    const timer = setTimeout(async () => {
      const request = api.POST("/api/v1/prompts/check", { params: { query: { name } }, body: { text } });
      const found = await unwrap(request).catch(() => []); // Saving checks it again, and says what is wrong.
      if (isLatest) problems.value = found;
    }, CHECK_AFTER_MS);
    return () => {
      isLatest = false;
      clearTimeout(timer);
    };
  }, [text]);
  return problems.value;
}

function Names({ title, names, about }: { title: string; names: string[]; about: string }) {
  if (!names.length) return null;
  return (
    <section class="names">
      <h4>{title}</h4>
      <p class="muted">{about}</p>
      <p>
        {names.map((name) => (
          <code key={name}>{name}</code>
        ))}
      </p>
    </section>
  );
}
