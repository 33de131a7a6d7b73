import { api, unwrap } from "../api/client";
import { pulse, status, trouble } from "../state/book";
import { connectionError } from "../state/polling";
import { tryChange } from "../state/toasts";
import { Button } from "../ui/Button";
import { Message } from "../ui/Feedback";

const dismiss = (text: string) => tryChange(() => unwrap(api.POST("/api/v1/notices/dismiss", { body: { text } })));

/** Tells, above the page, what came of opening the book, and why a book that is on show has stopped opening. */
export function BookNotices() {
  const cause = status.data.value && !connectionError.value && (trouble.value ?? status.error.value);
  return (
    <>
      {cause && (
        <div class="notice failure" role="alert">
          <p>
            <Message text={cause} />
          </p>
          {!trouble.value && <Button onClick={status.reload}>Try again</Button>}
          <a class="button" href="#/book/backups">
            Check and repair
          </a>
        </div>
      )}
      {pulse.value?.notices?.map((text) => (
        <div key={text} class="notice" role="status">
          <p>
            <Message text={text} />
          </p>
          <Button icon="close" label="Dismiss this notice" onClick={() => dismiss(text)} />
        </div>
      ))}
    </>
  );
}
