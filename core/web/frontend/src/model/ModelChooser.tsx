import { useSignal } from "@preact/signals";
import { api, unwrap } from "../api/client";
import { Button } from "../ui/Button";
import { ErrorMessage } from "../ui/Feedback";
import { Field, numberOrNull, textOrNull } from "../ui/Form";
import { humanise } from "../ui/format";
import { KeyField } from "./KeyField";
import { ModelTest } from "./ModelTest";
import { OfferedModels } from "./OfferedModels";
import { type Setup, useSaving } from "./setup";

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
const WORK: Record<string, string> = { plan: "Planning", extract: "Reading" };

/** Splits a name such as `ollama:qwen3:8b` into its provider and its model. */
function splitModelName({ choice, providers }: Setup): [string, string] {
  const [prefix = "", ...rest] = (choice.name ?? "").split(":");
  if (!choice.base_url && providers.some(({ name }) => name === prefix)) return [prefix, rest.join(":")];
  return [choice.base_url ? OWN_SERVER : "", choice.name ?? ""];
}

/** Chooses and tests a model. Each change is saved at once, so a choice on the start page holds for the book. */
export function ModelChooser({ setup }: { setup: Setup }) {
  const provider = useSignal(splitModelName(setup)[0]);
  const model = useSignal(splitModelName(setup)[1]);
  const address = useSignal(setup.choice.base_url ?? "");
  const window = useSignal(String(setup.choice.context_window ?? ""));
  const namesTyped = useSignal<Record<string, string>>({ [provider.value]: model.value });
  const saving = useSaving();
  const preset = setup.providers.find(({ name }) => name === provider.value);
  const isOwnServer = provider.value === OWN_SERVER;
  const keyServer = preset?.key_variable ? preset.server : isOwnServer && setup.choice.base_url;

  function save() {
    namesTyped.value = { ...namesTyped.value, [provider.value]: model.value };
    const isBare = ["", OWN_SERVER].includes(provider.value);
    const body = {
      name: isBare ? textOrNull(model) : `${provider.value}:${model.value.trim()}`,
      base_url: provider.value === OWN_SERVER ? textOrNull(address) : null,
      context_window: numberOrNull(window),
    };
    return saving.save(() => unwrap(api.PUT("/api/v1/model", { body })));
  }

  function use(newProvider: string, name = namesTyped.value[newProvider] ?? "") {
    provider.value = newProvider;
    model.value = name;
    return save();
  }

  const providers: [string, string][] = [
    ["", "The default"],
    ...setup.providers.map(({ name }): [string, string] => [name, NAMES[name] ?? humanise(name)]),
    [OWN_SERVER, "Another OpenAI-compatible server"],
  ];
  return (
    <div class="form model-chooser">
      <RunningServers servers={setup.running} onUse={use} />
      <div onChange={() => use(provider.value)}>
        <Field label="Provider" value={provider} options={providers} />
      </div>
      {isOwnServer && (
        <div onChange={save}>
          <Field label="Address" value={address} placeholder="http://localhost:8080/v1" />
        </div>
      )}
      {keyServer && <KeyField key={keyServer} server={keyServer} preset={preset} setup={setup} />}
      <div class="row" onChange={save}>
        <Field label="Model" value={model} placeholder={preset?.default_model ?? "Its name"} />
        <Field label="Context window" value={window} range={[2048, 100_000_000]} placeholder="Automatic" />
      </div>
      {!["", "local"].includes(provider.value) && (
        <OfferedModels key={provider.value + setup.choice.base_url} onChoose={(name) => use(provider.value, name)} />
      )}
      {saving.error.value ? <ErrorMessage message={saving.error.value} /> : <InUse setup={setup} />}
      <ModelTest isBlocked={() => !!saving.error.value} />
    </div>
  );
}

function RunningServers(props: { servers: Setup["running"]; onUse: (provider: string, model: string) => unknown }) {
  return (
    <>
      {props.servers.map((server) => (
        <div key={server.name} class="notice success">
          <p>
            <b>{server.name}</b> is running on this computer
            {server.models.length > 0 ? "." : ", but lists no model that writes."}
          </p>
          {server.models
            .map((name) => name.split(":"))
            .map(([provider = "", ...rest]) => (
              <Button key={rest.join(":")} onClick={() => props.onUse(provider, rest.join(":"))}>
                Use {rest.join(":")}
              </Button>
            ))}
        </div>
      ))}
    </>
  );
}

function InUse({ setup }: { setup: Setup }) {
  if (setup.problem) return <ErrorMessage message={setup.problem} />;
  return (
    <p class="muted">
      In use: <b>{setup.in_use}</b>.
      {setup.is_built_in &&
        " It is a tiny one for trying SAGA out, and downloads about 720 MB when first used. For a real book, choose a provider."}
      {Object.entries(setup.other_models).map(([role, name]) => ` ${WORK[role]} uses ${name}.`)}
      {setup.overridden_by.length > 0 && " SAGA was started with model settings of its own, which outrank this page."}
    </p>
  );
}
