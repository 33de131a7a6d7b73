import { useSignal } from "@preact/signals";
import { api, unwrap } from "../api/client";
import { Button } from "../ui/Button";
import { ErrorMessage } from "../ui/Feedback";
import { Field, useAction } from "../ui/Form";
import { allSaved } from "./setup";

/** Asks the provider for its models, and offers them as a list. */
export function OfferedModels({ onChoose }: { onChoose: (name: string) => unknown }) {
  const names = useSignal<string[] | null>(null);
  const chosen = useSignal("");
  const work = useAction();
  const ask = () =>
    work.run(async () => {
      await allSaved();
      names.value = await unwrap(api.GET("/api/v1/model/names"));
    });
  return (
    <>
      <div class="bar">
        <Button onClick={ask}>List its models</Button>
        <span class="muted" role="status">
          {work.busy.value ? "Asking…" : names.value?.length === 0 && "It lists none. Type the model’s name above."}
        </span>
      </div>
      {!!names.value?.length && (
        <div onChange={() => chosen.value && onChoose(chosen.value)}>
          <Field
            label="On offer"
            value={chosen}
            options={[["", "Choose one"], ...names.value.map((name): [string, string] => [name, name])]}
          />
        </div>
      )}
      {work.error.value && <ErrorMessage message={work.error.value} />}
    </>
  );
}
