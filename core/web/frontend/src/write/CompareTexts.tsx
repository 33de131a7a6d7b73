import { api, unwrap } from "../api/client";
import { useRemote } from "../state/remote";
import { Loaded } from "../ui/Feedback";
import { SideBySide } from "./SideBySide";

/** Shows where any two texts differ, side by side. */
export function CompareTexts({ texts: [old, now], labels }: { texts: string[]; labels: [string, string] }) {
  const body = { old: old ?? "", new: now ?? "" };
  const changes = useRemote(() => unwrap(api.POST("/api/v1/manuscript/compare", { body })), [old, now]);
  return <Loaded remote={changes}>{(found) => <SideBySide changes={found} labels={labels} />}</Loaded>;
}
