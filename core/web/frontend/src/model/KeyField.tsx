import { useSignal } from "@preact/signals";
import { api, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { Button } from "../ui/Button";
import { ErrorMessage } from "../ui/Feedback";
import { type Setup, useSaving } from "./setup";

interface KeyFieldProps {
  server: string;
  preset?: Schemas["Provider"];
  setup: Setup;
}

/** Stores or removes the API key of one server. A stored key never comes back to the page. */
export function KeyField({ server, preset, setup }: KeyFieldProps) {
  const typed = useSignal("");
  const saving = useSaving();
  const origin = URL.parse(server)?.origin ?? server;
  const stored = setup.stored_keys.find((each) => each.server === origin);

  async function save(key: string | null) {
    const isSaved = await saving.save(() => unwrap(api.PUT("/api/v1/model/key", { body: { provider: server, key } })));
    if (isSaved && typed.value === key) typed.value = "";
  }

  const advice = preset?.has_key
    ? "SAGA was started with a key for this provider, which is used rather than any that you paste."
    : stored
      ? `A key is stored on this computer, outside the book. It is sent only to ${origin}.`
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
        {advice} {stored && <Button onClick={() => save(null)}>Remove the key</Button>}
      </small>
      {saving.error.value && <ErrorMessage message={saving.error.value} />}
    </div>
  );
}
