interface Props<T> {
  label: string;
  tabs: { id: T; label: string; count?: number }[];
  current: T;
  onChoose: (id: T) => void;
}

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** A row of tabs, which the arrow keys move through. */
export function Tabs<T extends string>({ label, tabs, current, onChoose }: Props<T>) {
  function step(event: KeyboardEvent) {
    const by = STEPS[event.key];
    if (!by || event.altKey) return;
    const index = (tabs.findIndex((tab) => tab.id === current) + by + tabs.length) % tabs.length;
    const button = (event.currentTarget as HTMLElement).children[index] as HTMLElement;
    button.focus();
    button.click();
  }
  return (
    <div class="tabs" role="tablist" aria-label={label} onKeyDown={step}>
      {tabs.map((tab) => (
        <button
          key={tab.id}
          type="button"
          role="tab"
          aria-selected={tab.id === current}
          tabIndex={tab.id === current ? 0 : -1}
          onClick={() => onChoose(tab.id)}
        >
          {tab.label}
          {!!tab.count && <span class="count">{tab.count}</span>}
        </button>
      ))}
    </div>
  );
}
