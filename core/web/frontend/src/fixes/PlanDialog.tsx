import { api, unwrap } from "../api/client";
import { refreshBook } from "../state/book";
import { closeDialog } from "../state/panels";
import { useRemote } from "../state/remote";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { EmptyState, Loaded } from "../ui/Feedback";
import { Form, useAction } from "../ui/Form";
import { capitalised } from "../ui/format";
import { SideBySide } from "../write/SideBySide";

const updatePlan = (apply: boolean) => unwrap(api.POST("/api/v1/quality/plan", { body: { apply } }));

/** Shows the sheets, synopses and cards that the prose contradicts, with new words for them. */
export function PlanDialog() {
  const offered = useRemote(() => updatePlan(false));
  const work = useAction();

  async function apply() {
    await updatePlan(true);
    closeDialog();
    await refreshBook();
  }

  const actions = (
    <>
      <span class="muted">No prose changes, and no model is called.</span>
      <Button kind="primary">Bring it up to date</Button>
    </>
  );
  return (
    <Dialog title="Update the plan" wide onClose={closeDialog}>
      <Loaded remote={offered}>
        {({ plan }) =>
          plan.length ? (
            <Form work={work} onSubmit={apply} actions={actions}>
              <div class="scrolling">
                <SideBySide
                  changes={plan.map(({ part, pieces }) => ({ place: part, pieces }))}
                  labels={["The plan says", "It would say"]}
                  named={capitalised}
                />
              </div>
            </Form>
          ) : (
            <EmptyState title="No sheet, synopsis or card is known to be out of date" />
          )
        }
      </Loaded>
    </Dialog>
  );
}
