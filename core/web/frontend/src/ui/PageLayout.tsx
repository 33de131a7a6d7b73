import type { ComponentChildren } from "preact";

interface Props {
  title: string;
  about: string;
  children: ComponentChildren;
}

/** Lays out a page as one column under a heading. */
export function PageLayout({ title, about, children }: Props) {
  return (
    <main class="scrolling">
      <div class="page-layout">
        <header>
          <h2>{title}</h2>
          <p class="muted">{about}</p>
        </header>
        {children}
      </div>
    </main>
  );
}
