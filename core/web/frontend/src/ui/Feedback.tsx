import type { ComponentChildren } from "preact";
import type { Remote } from "../state/remote";
import { Button } from "./Button";
import { percent } from "./format";

/** Shows the data of `remote`, or a loading mark, or why it could not be read. */
export function Loaded<T>({ remote, children }: { remote: Remote<T>; children: (data: T) => ComponentChildren }) {
  const data = remote.data.value;
  const failure = remote.error.value && <ErrorMessage message={remote.error.value} retry={remote.reload} />;
  if (data === undefined) return failure ? <div class="alone">{failure}</div> : <Loading />;
  return (
    <>
      {failure}
      {children(data)}
    </>
  );
}

export function Loading() {
  return (
    <div class="loading" role="status" aria-label="Loading">
      <i />
      <i />
      <i />
    </div>
  );
}

export function ErrorMessage({ message, retry }: { message: string; retry?: () => unknown }) {
  return (
    <div class="notice failure" role="alert">
      <p>
        <Message text={message} />
      </p>
      {retry && <Button onClick={retry}>Try again</Button>}
    </div>
  );
}

export function Notices({ notices }: { notices: string[] }) {
  return (
    <>
      {notices.map((notice) => (
        <p key={notice} class="notice">
          <span>
            <Message text={notice} />
          </span>
        </p>
      ))}
    </>
  );
}

export function EmptyState({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <h3>{title}</h3>
      {children}
    </div>
  );
}

/** Shows a message from SAGA, with the commands in backticks set as code. */
export function Message({ text }: { text: string }) {
  return <>{text.split("`").map((part, index) => (index % 2 ? <code key={part}>{part}</code> : part))}</>;
}

/** A bar that is filled as far as `part` is of `whole`. */
export function Meter({ part, whole }: { part: number; whole: number }) {
  return (
    <span class="meter">
      <i style={{ width: percent(part, whole) }} />
    </span>
  );
}
