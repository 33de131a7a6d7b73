import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { api, errorMessage, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { useRemote } from "../state/remote";
import { Button } from "../ui/Button";
import { ErrorMessage, Loaded, Message } from "../ui/Feedback";
import { Field, Form, numberOrNull, textOrNull, useAction } from "../ui/Form";
import { classNames, humanise } from "../ui/format";
import { Icon } from "../ui/Icon";
import { PageLayout } from "../ui/PageLayout";
import { KeyField } from "./KeyField";

/** Shows the book's model settings. */
export function ModelPage() {
  return (
    <PageLayout title="Model" about="The choice is kept in this book’s saga.toml. Keys are kept outside the book.">
      <div class="card">
        <ModelChooser />
      </div>
    </PageLayout>
  );
}

type Setup = Schemas["ModelSetup"];

const OWN_SERVER = "server";
const NAMES: Record<string, string> = {
  openai: "OpenAI",
  local: "Built in (small, for trying out)",
  openrouter: "OpenRouter",
  deepseek: "DeepSeek",
  llamacpp: "llama.cpp",
  lmstudio: "LM Studio",
  vllm: "vLLM",
};

/** Chooses and tests a model, here and on the start page. */
export function ModelChooser() {
  const setup = useRemote(() => unwrap(api.GET("/api/v1/model")));
  return <Loaded remote={setup}>{(data) => <ModelForm setup={data} onSaved={setup.reload} />}</Loaded>;
}

/** Splits a name such as `ollama:qwen3:8b` into its provider and its model. */
function splitModelName({ choice, providers }: Setup): [string, string] {
  const [prefix = "", ...rest] = (choice.name ?? "").split(":");
  if (!choice.base_url && providers.some(({ name }) => name === prefix)) return [prefix, rest.join(":")];
  return [choice.base_url ? OWN_SERVER : "", choice.name ?? ""];
}

function ModelForm({ setup, onSaved }: { setup: Setup; onSaved: () => Promise<void> }) {
  const provider = useSignal(splitModelName(setup)[0]);
  const model = useSignal(splitModelName(setup)[1]);
  const address = useSignal(setup.choice.base_url ?? "");
  const window = useSignal(String(setup.choice.context_window ?? ""));
  const verdicts = useSignal<Schemas["DiagnosisResponse"][]>([]);
  const saving = useRef(Promise.resolve());
  const work = useAction();
  const preset = setup.providers.find(({ name }) => name === provider.value);
  const keyServer = preset?.key_variable ? preset.server : provider.value === OWN_SERVER && setup.choice.base_url;

  function inTurn(change: () => Promise<void>) {
    verdicts.value = [];
    saving.current = saving.current.then(change, change);
    return saving.current;
  }

  /** Each change is saved at once, so that a choice on the start page holds when the book is begun. */
  const save = () => inTurn(store);

  async function store() {
    const name = ["", OWN_SERVER].includes(provider.value)
      ? textOrNull(model)
      : `${provider.value}:${model.value.trim()}`;
    const base_url = provider.value === OWN_SERVER ? textOrNull(address) : null;
    await unwrap(api.PUT("/api/v1/model", { body: { name, base_url, context_window: numberOrNull(window) } }));
    work.error.value = null;
    await onSaved();
  }

  async function saveAndTest() {
    await save();
    const all = await unwrap(api.POST("/api/v1/model/test"));
    verdicts.value = all.filter(({ ok, subject }) => !ok || subject.startsWith("model") || subject === "continuity");
  }

  function use(name: string) {
    const [prefix = "", ...rest] = name.split(":");
    provider.value = prefix;
    model.value = rest.join(":");
    return save().catch((error) => (work.error.value = errorMessage(error)));
  }

  const providers: [string, string][] = [
    ["", "The default"],
    ...setup.providers.map(({ name }): [string, string] => [name, NAMES[name] ?? humanise(name)]),
    [OWN_SERVER, "Another OpenAI-compatible server"],
  ];
  const actions = (
    <>
      <span class="muted">{work.busy.value && "Asking the model…"}</span>
      <Button>Test it</Button>
    </>
  );
  return (
    <Form
      work={work}
      onChange={() => save().catch((error) => (work.error.value = errorMessage(error)))}
      onSubmit={saveAndTest}
      actions={actions}
    >
      {setup.running.map((server) => (
        <div key={server.name} class="notice success">
          <p>
            <b>{server.name}</b> is running on this computer
            {server.models.length > 0 ? "." : ", but lists no model that writes."}
          </p>
          {server.models.map((name) => (
            <Button key={name} onClick={() => use(name)}>
              Use {name.slice(name.indexOf(":") + 1)}
            </Button>
          ))}
        </div>
      ))}
      <Field
        label="Provider"
        value={provider}
        options={providers}
        hint={provider.value === "local" && "It runs on this computer, and downloads about 720 MB when first used."}
      />
      {provider.value === OWN_SERVER && (
        <Field label="Address" value={address} required placeholder="http://localhost:8080/v1" />
      )}
      {keyServer && (
        <KeyField key={keyServer} server={keyServer} preset={preset} setup={setup} onSaved={onSaved} inTurn={inTurn} />
      )}
      <div class="row">
        <Field label="Model" value={model} placeholder={preset?.default_model ?? "Its name"} />
        <Field label="Context window" value={window} range={[2048, 100_000_000]} placeholder="Automatic" />
      </div>
      {setup.problem ? (
        <ErrorMessage message={setup.problem} />
      ) : (
        <p class="muted">
          In use: <b>{setup.in_use}</b>.
          {setup.overridden_by.length > 0 &&
            ` Environment variables override this page: ${setup.overridden_by.join(", ")}.`}
        </p>
      )}
      {verdicts.value.map(({ subject, ok, advisable, detail }) => (
        <div key={subject} class={classNames("notice", ok ? advisable && "success" : "failure")} role="status">
          <Icon name={ok && advisable ? "check" : "close"} />
          <p>
            <Message text={detail} />
          </p>
        </div>
      ))}
    </Form>
  );
}
