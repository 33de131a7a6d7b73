import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { Button } from "./Button";
import { formatNumber } from "./format";

/** Shows the first items of a list that may have thousands, and a button for more. */
export function Paged<T>(props: { items: T[]; size: number; children: (shown: T[]) => ComponentChildren }) {
  const pages = useSignal(1);
  const shown = props.items.slice(0, pages.value * props.size);
  return (
    <>
      {props.children(shown)}
      {shown.length < props.items.length && (
        <p class="more">
          <Button kind="quiet" onClick={() => pages.value++}>
            Show more ({formatNumber(props.items.length - shown.length)} left)
          </Button>
        </p>
      )}
    </>
  );
}
