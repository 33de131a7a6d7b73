import { useSignal } from "@preact/signals";
import { api, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { Button } from "../ui/Button";
import { ErrorMessage, Message } from "../ui/Feedback";
import { useAction } from "../ui/Form";

interface KeyFieldProps {
  server: string;
  preset?: Schemas["Provider"];
  setup: Schemas["ModelSetup"];
  onSaved: () => Promise<void>;
  /** Queues the work with the form's own saves, which a test of the model waits for. */
  inTurn: (work: () => Promise<void>) => Promise<void>;
}

/** Stores or removes the API key of one server. A stored key never comes back to the page. */
export function KeyField({ server, preset, setup, onSaved, inTurn }: KeyFieldProps) {
  const typed = useSignal("");
  const work = useAction();
  const origin = URL.parse(server)?.origin ?? server;
  const stored = setup.stored_keys.find((each) => each.server === origin);

  function save(key: string | null) {
    return work.run(async () => {
      await inTurn(async () => {
        await unwrap(api.PUT("/api/v1/model/key", { body: { provider: server, key } }));
      });
      typed.value = "";
      await onSaved();
    });
  }

  const advice = preset?.has_key
    ? `The key in \`${preset.key_variable}\` is used, rather than any that is stored.`
    : stored
      ? `A key is stored in ${stored.kept_in}. It is sent only to ${origin}.`
      : `It is kept on this computer, outside the book, and sent only to ${origin}.`;
  return (
    <div class="field">
      <label for="api-key">API key</label>
      <input
        id="api-key"
        type="password"
        autocomplete="off"
        placeholder={stored ? "Stored" : "Paste it here"}
        value={typed.value}
        onInput={(event) => (typed.value = event.currentTarget.value)}
        onChange={() => typed.value.trim() && save(typed.value)}
      />
      <small>
        <Message text={advice} /> {stored && <Button onClick={() => save(null)}>Remove the key</Button>}
      </small>
      {work.error.value && <ErrorMessage message={work.error.value} />}
    </div>
  );
}
