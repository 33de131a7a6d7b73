import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { api, errorMessage, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { Button } from "../ui/Button";
import { Message } from "../ui/Feedback";
import { classNames } from "../ui/format";
import { Icon } from "../ui/Icon";
import { allSaved, savedChanges } from "./setup";

type Verdict = Pick<Schemas["DiagnosisResponse"], "ok" | "advisable" | "detail">;

/** Tests the model. Only the answer to the latest press is shown, and only while the settings are those it tested. */
export function ModelTest({ isBlocked }: { isBlocked: () => boolean }) {
  const latest = useSignal<{ settings: number; verdicts?: Verdict[] } | null>(null);
  const presses = useRef(0);

  async function test() {
    const press = ++presses.current;
    await allSaved();
    if (isBlocked()) return;
    const settings = savedChanges.value;
    latest.value = { settings };
    const verdicts = await unwrap(api.POST("/api/v1/model/test")).catch((error) => [
      { ok: false, advisable: false, detail: errorMessage(error) },
    ]);
    if (press === presses.current) latest.value = { settings, verdicts };
  }

  const shown = latest.value?.settings === savedChanges.value ? latest.value : null;
  return (
    <>
      <div class="actions">
        <span class="muted" role="status">
          {shown && !shown.verdicts
            ? "Asking the model…"
            : "The test sends a few short requests, and none of your prose."}
        </span>
        <Button onClick={() => void test()}>Test it</Button>
      </div>
      {shown?.verdicts?.map(({ ok, advisable, detail }) => (
        <div key={detail} class={classNames("notice", ok ? advisable && "success" : "failure")} role="status">
          <Icon name={ok && advisable ? "check" : "close"} />
          <p>
            <Message text={detail} />
          </p>
        </div>
      ))}
    </>
  );
}
