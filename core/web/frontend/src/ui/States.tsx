import type { ComponentChildren } from "preact";
import type { Remote } from "../state/remote";
import { Button } from "./Button";

/** What `remote` holds, or that it is on its way, or why it could not be had. */
export function Loaded<T>({ remote, children }: { remote: Remote<T>; children: (data: T) => ComponentChildren }) {
  const data = remote.data.value;
  const failure = remote.error.value && <Failure message={remote.error.value} retry={remote.reload} />;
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

export function Failure({ message, retry }: { message: string; retry?: () => unknown }) {
  return (
    <div class="notice failure" role="alert">
      <p>
        <Message text={message} />
      </p>
      {retry && <Button onClick={retry}>Try again</Button>}
    </div>
  );
}

export function Empty({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <h3>{title}</h3>
      {children}
    </div>
  );
}

/** A message from SAGA, whose commands are in backticks. */
export function Message({ text }: { text: string }) {
  return <>{text.split("`").map((part, index) => (index % 2 ? <code key={part}>{part}</code> : part))}</>;
}
