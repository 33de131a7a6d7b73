import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";

interface Props {
  title: string;
  /** Shown beside the title. */
  note?: string;
  action?: ComponentChildren;
  children: ComponentChildren;
}

/** Frames one part of an entity's page. When the row that has the focus is removed, the focus stays in this part. */
export function Section({ title, note, action, children }: Props) {
  const element = useRef<HTMLElement>(null);
  const focused = useRef<Element | null>(null);
  useEffect(() => {
    const section = element.current as HTMLElement;
    const observer = new MutationObserver(() => {
      if (focused.current?.isConnected !== false) return;
      focused.current = null;
      if (document.activeElement === document.body) section.focus({ preventScroll: true });
    });
    observer.observe(section, { childList: true, subtree: true });
    return () => observer.disconnect();
  }, []);
  return (
    <section
      ref={element}
      aria-label={title}
      tabIndex={-1}
      onFocusIn={({ target }) => (focused.current = target as Element)}
    >
      <div class="heading">
        <h3>
          {title} {note && <small>{note}</small>}
        </h3>
        {action}
      </div>
      {children}
    </section>
  );
}
