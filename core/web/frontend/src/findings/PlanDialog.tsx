import { answer, api } from "../api/client";
import { refresh } from "../state/book";
import { closeDialog } from "../state/panels";
import { useRemote } from "../state/remote";
import { tell } from "../state/toasts";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Form, useWork } from "../ui/Form";
import { capitalised, counted } from "../ui/format";
import { Empty, Loaded } from "../ui/States";
import { SideBySide } from "../write/SideBySide";

const updatePlan = (apply: boolean) => answer(api.POST("/api/v1/quality/plan", { body: { apply } }));

/** The sheets, synopses and cards that prose has overtaken, with the words that would bring them up to date. */
export function PlanDialog() {
  const offered = useRemote(() => updatePlan(false));
  const work = useWork();

  async function apply() {
    const { plan } = await updatePlan(true);
    closeDialog();
    tell(`The plan is up to date, with ${counted(plan.length, "change")}.`);
    await refresh();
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
            <Empty title="No sheet, synopsis or card is known to be stale" />
          )
        }
      </Loaded>
    </Dialog>
  );
}
