import type { ComponentChildren } from "preact";

interface Props {
  title: string;
  about: string;
  children: ComponentChildren;
}

/** A page of one column. */
export function Sheet({ title, about, children }: Props) {
  return (
    <main class="scrolling">
      <div class="sheet">
        <header>
          <h2>{title}</h2>
          <p class="muted">{about}</p>
        </header>
        {children}
      </div>
    </main>
  );
}
