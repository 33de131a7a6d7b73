import { api, unwrap } from "../api/client";
import type { Finding } from "../api/types";
import { tryChange } from "../state/toasts";
import { Button } from "../ui/Button";

/** Marks findings as intended, or brings dismissed ones back. */
export function DismissButton({ findings, isDismissed }: { findings: Finding[]; isDismissed?: boolean }) {
  const body = { ids: findings.map(({ id }) => id) };
  const path = isDismissed ? "/api/v1/quality/bring-back" : "/api/v1/quality/dismiss";
  return (
    <Button
      kind={isDismissed ? undefined : "quiet"}
      label={isDismissed ? "List it as open again" : "It is intended"}
      onClick={() => tryChange(() => unwrap(api.POST(path, { body })))}
    >
      {isDismissed ? "Bring back" : "Dismiss"}
      {findings.length > 1 && ` these ${findings.length}`}
    </Button>
  );
}
