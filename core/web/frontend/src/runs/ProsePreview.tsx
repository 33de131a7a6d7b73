import { Fragment } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { classNames } from "../ui/format";
import { isRunning } from "./run";

const NEAR_THE_END = 160;

/** Shows prose as it arrives, and scrolls with it unless the reader has scrolled away. */
export function ProsePreview({ passages }: { passages: string[] }) {
  const element = useRef<HTMLDivElement>(null);
  const pane = element.current?.closest(".scrolling");
  const following = pane && pane.scrollHeight - pane.scrollTop - pane.clientHeight < NEAR_THE_END;
  useLayoutEffect(() => {
    if (following) pane.scrollTop = pane.scrollHeight;
  }, [passages.at(-1)]);
  return (
    <div ref={element} class={classNames("prose preview", isRunning.value && "arriving")}>
      {passages.map((passage, scene) => (
        <Fragment key={scene}>
          {scene > 0 && <p class="scene-break">* * *</p>}
          {passage
            .trim()
            .split(/\n\s*\n/)
            .map((paragraph, index) => (
              <p key={index}>
                {paragraph.split(/\*([^*]+)\*/).map((part, at) => (at % 2 ? <em key={at}>{part}</em> : part))}
              </p>
            ))}
        </Fragment>
      ))}
    </div>
  );
}
