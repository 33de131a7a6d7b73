import { signal, useComputed } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { classNames } from "../ui/format";
import { Icon } from "../ui/Icon";

export interface MenuItem {
  label: string;
  choose: () => unknown;
  /** The shortcut that does the same. */
  keys?: string;
  disabled?: boolean;
  isDanger?: boolean;
}

export type MenuGroups = MenuItem[][];

interface Menu {
  name: string;
  groups: MenuGroups;
  /** Why some of it cannot be chosen. */
  note?: string;
  opener: HTMLElement;
}

const MARGIN = 8;
const shown = signal<Menu | null>(null);

interface ButtonProps {
  name: string;
  groups: () => MenuGroups;
  isLocked: boolean;
  tabIndex?: number;
  onKeyDown?: (event: KeyboardEvent) => void;
}

/** Opens a row's menu. There is one menu for all rows, so a long list stays light. */
export function RowMenuButton({ name, groups, isLocked, ...rest }: ButtonProps) {
  const button = useRef<HTMLButtonElement>(null);
  const isOpen = useComputed(() => !!shown.value && shown.value.opener === button.current).value;
  const note = isLocked ? "This chapter is locked." : undefined;
  return (
    <button
      ref={button}
      type="button"
      class="row-menu-button"
      aria-label={name}
      title={name}
      aria-haspopup="menu"
      aria-expanded={isOpen}
      {...rest}
      onClick={({ currentTarget: opener, detail: clicks }) => {
        if (clicks < 2) shown.value = isOpen ? null : { name, groups: groups(), note, opener };
      }}
    >
      <Icon name="more" />
    </button>
  );
}

/** Opens a row's menu on a right click, or with the keyboard's menu key. */
export function onRowContextMenu(event: MouseEvent) {
  event.preventDefault();
  (event.currentTarget as HTMLElement).closest(".row")?.querySelector<HTMLElement>(".row-menu-button")?.click();
}

/** Shows the menu that is open, beside its button. */
export function RowMenu() {
  const element = useRef<HTMLDivElement>(null);
  const menu = shown.value;
  useLayoutEffect(() => {
    const box = element.current;
    if (!menu || !box) return;
    box.showPopover();
    const { left, right, top } = menu.opener.getBoundingClientRect();
    const fitsRight = right + box.offsetWidth + MARGIN <= innerWidth;
    box.style.left = `${fitsRight ? right : Math.max(MARGIN, left - box.offsetWidth)}px`;
    box.style.top = `${Math.max(MARGIN, Math.min(top, innerHeight - box.offsetHeight - MARGIN))}px`;
    choices(box)[0]?.focus();
    const closeIfOutside = ({ target }: Event) => {
      if (!box.contains(target as Node) && !menu.opener.contains(target as Node)) shown.value = null;
    };
    addEventListener("pointerdown", closeIfOutside);
    addEventListener("hashchange", close);
    return () => {
      removeEventListener("pointerdown", closeIfOutside);
      removeEventListener("hashchange", close);
    };
  }, [menu]);
  if (!menu) return null;
  return (
    <div ref={element} popover="manual" class="row-menu" role="menu" aria-label={menu.name} onKeyDown={onKey}>
      {menu.note && <p>{menu.note}</p>}
      {menu.groups.flatMap((group, index) => [
        index > 0 && <hr key={index} />,
        ...group.map((item, place) => <Choice key={item.label} item={item} isFirst={!index && !place} />),
      ])}
    </div>
  );
}

function Choice({ item, isFirst }: { item: MenuItem; isFirst: boolean }) {
  return (
    <button
      type="button"
      role="menuitem"
      class={classNames(item.isDanger && "danger")}
      aria-disabled={item.disabled}
      tabIndex={isFirst ? 0 : -1}
      onClick={() => {
        if (item.disabled) return;
        close();
        item.choose();
      }}
    >
      {item.label}
      {item.keys && <small aria-hidden="true">{item.keys}</small>}
    </button>
  );
}

const choices = (box: Element) => [...box.querySelectorAll<HTMLElement>("[role=menuitem]")];

function close() {
  shown.value?.opener.focus();
  shown.value = null;
}

function onKey(event: KeyboardEvent) {
  const all = choices(event.currentTarget as Element);
  const at = all.indexOf(document.activeElement as HTMLElement);
  const wanted = { ArrowDown: (at + 1) % all.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
  if (event.key === "Escape" || event.key === "Tab") close();
  else if (wanted !== undefined) all.at(wanted)?.focus();
  else return;
  event.preventDefault();
}
