import { useSignal } from "@preact/signals";
import { api, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { refreshBook, trouble } from "../state/book";
import { useRemote } from "../state/remote";
import { Button } from "../ui/Button";
import { Field, Form, useAction } from "../ui/Form";

const AFRESH = "Start with no settings? The model, its prices and your limits will have to be chosen again.";

/** Offers the first line of the book's settings that cannot be read, to correct or remove. */
export function SettingsRepair() {
  const found = useRemote(() => unwrap(api.GET("/api/v1/settings/mistake")), [trouble.value]);
  const mistake = found.data.value;
  return mistake ? <MistakeForm key={mistake.checksum} mistake={mistake} onChanged={found.reload} /> : null;
}

function MistakeForm({ mistake, onChanged }: { mistake: Schemas["SettingsMistake"]; onChanged: () => unknown }) {
  const line = useSignal(mistake.text ?? "");
  const work = useAction();

  async function fix(text: string | null) {
    const body = { checksum: mistake.checksum, text };
    await unwrap(api.PUT("/api/v1/settings/mistake", { body })).finally(onChanged);
    await refreshBook();
  }

  const actions = (
    <>
      <Button kind="danger" onClick={() => confirm(AFRESH) && work.run(() => fix(null))}>
        Start with no settings
      </Button>
      {mistake.line && <Button onClick={() => work.run(() => fix(""))}>Remove the line</Button>}
      {mistake.line && <Button kind="primary">Save the line</Button>}
    </>
  );
  return (
    <section class="card backup-part settings-repair" aria-label="Settings">
      <h3>The book’s settings cannot be read</h3>
      <p>{mistake.problem}</p>
      <p class="muted">Your text is not affected, and the settings as they are now will be kept aside.</p>
      <Form label="Correcting the line" work={work} onSubmit={() => fix(line.value)} actions={actions}>
        {mistake.line && (
          <Field
            label={`Line ${mistake.line}`}
            value={line}
            required
            hint={mistake.text === null && "It is not shown, since it may hold a key or a password."}
          />
        )}
      </Form>
    </section>
  );
}
