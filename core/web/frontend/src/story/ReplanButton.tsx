import { useSignal } from "@preact/signals";
import { api, unwrap } from "../api/client";
import { startRun } from "../runs/run";
import { tryChange } from "../state/toasts";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { requireFieldsSaved } from "./fieldEdits";
import { story } from "./story";

async function replan() {
  await requireFieldsSaved();
  await unwrap(api.DELETE("/api/v1/runs/scene-plan"));
  await startRun({ command: "resume" });
}

/** Offers the model's plan in place of scenes that the author has edited, and asks first. */
export function ReplanButton() {
  const isAsking = useSignal(false);
  const close = () => (isAsking.value = false);
  if (!story.data.value?.scenes_edited) return null;
  return (
    <>
      <Button onClick={() => (isAsking.value = true)}>Plan the scenes again…</Button>
      {isAsking.value && (
        <Dialog title="Replace your scenes?" onClose={close}>
          <div class="form">
            <p>
              You have edited these scenes, so they are kept even if the synopsis changes. The model can instead plan
              the chapter from its synopsis as it now stands. You will see that plan before anything is written.
            </p>
            <div class="actions">
              <Button kind="primary" onClick={close}>
                Keep my scenes
              </Button>
              <Button kind="danger" onClick={() => tryChange(replan).then(close)}>
                Replace them
              </Button>
            </div>
          </div>
        </Dialog>
      )}
    </>
  );
}
