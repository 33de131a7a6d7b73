import { api, unwrap } from "../api/client";
import { describeEstimate } from "../reading/readingState";
import { startRun } from "../runs/run";
import { useRemote } from "../state/remote";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Loaded } from "../ui/Feedback";
import { Form, useAction } from "../ui/Form";
import { counted } from "../ui/format";

/** Says what it takes to have a model place the unread scenes in time, and starts that. */
export function ReadTimelineDialog({ unread, onClose }: { unread: number; onClose: () => void }) {
  const estimate = useRemote(() => unwrap(api.GET("/api/v1/timeline/estimate")));
  const work = useAction();
  async function start() {
    await startRun({ command: "timeline", agreed: true });
    onClose();
  }
  return (
    <Dialog title="Place the scenes in time" onClose={onClose}>
      <Loaded remote={estimate}>
        {(size) => (
          <Form work={work} onSubmit={start} actions={<Button kind="primary">Read</Button>}>
            <p>
              The model reads {counted(unread, "scene")}, and says when each happens, with a quote. What you have set
              yourself stays.
            </p>
            <p>That takes {size.is_paid ? describeEstimate(size) : `about ${counted(size.calls, "call")}`}.</p>
          </Form>
        )}
      </Loaded>
    </Dialog>
  );
}
