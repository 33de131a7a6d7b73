import { useSignal } from "@preact/signals";
import { api, unwrap } from "../api/client";
import type { Schemas } from "../api/types";
import { isRunning } from "../runs/run";
import { useRemote } from "../state/remote";
import { tryChange } from "../state/toasts";
import { Button } from "../ui/Button";
import { EmptyState, Loaded } from "../ui/Feedback";
import { counted, formatNumber } from "../ui/format";
import { ReadTimelineDialog } from "./ReadTimelineDialog";
import { SceneTable } from "./SceneTable";
import { TimelineChart } from "./TimelineChart";

/** Sets the order in which scenes happen against the order in which they are told. */
export function TimelinePage() {
  const timeline = useRemote(() => unwrap(api.GET("/api/v1/timeline")));
  return (
    <main class="timeline scrolling">
      <Loaded remote={timeline}>
        {(data) =>
          data.scenes.length ? (
            <>
              <Heading {...data} />
              <TimelineChart scenes={data.scenes} />
              <SceneTable scenes={data.scenes} />
            </>
          ) : (
            <EmptyState title="Nothing is written yet">
              <p>Each scene appears here, by when it happens and when it is told.</p>
            </EmptyState>
          )
        }
      </Loaded>
    </main>
  );
}

function Heading({ scenes, unplaced, as_told, unread }: Schemas["Timeline"]) {
  const isAsking = useSignal(false);
  return (
    <header class="heading">
      <div>
        <h2>Timeline</h2>
        <p class="muted" role="status">
          {unplaced
            ? `${formatNumber(unplaced)} of ${counted(scenes.length, "scene")} ${unplaced > 1 ? "are" : "is"} not placed in time yet.`
            : "When each scene happens, against when it is told."}
        </p>
      </div>
      {as_told > 0 && (
        <Button onClick={() => tryChange(() => unwrap(api.POST("/api/v1/timeline/as-told")))}>
          Take {counted(as_told, "scene")} in the order told
        </Button>
      )}
      {unread > 0 && (
        <Button
          kind={unplaced ? "primary" : undefined}
          disabled={isRunning.value}
          onClick={() => (isAsking.value = true)}
        >
          Have the model place {counted(unread, "scene")}…
        </Button>
      )}
      {isAsking.value && <ReadTimelineDialog unread={unread} onClose={() => (isAsking.value = false)} />}
    </header>
  );
}
