import type { ComponentChildren, VNode } from 'preact';
import { useId, useRef } from 'preact/hooks';
import { placeBeside } from './place';

interface MenuItem {
  readonly name: string;
  readonly choose: () => void;
}

interface Props {
  /** The button's name for screen readers, where its text alone would not tell it from others. */
  label?: string;
  kind: 'button' | 'link' | 'icon';
  items: MenuItem[];
  children: ComponentChildren;
}

const steps = new Map([
  ['ArrowDown', 1],
  ['ArrowUp', -1],
]);

/** A button that opens a list of actions. As a popover, the list closes on Escape and on a click elsewhere. */
export function Menu({ label, kind, items, children }: Props): VNode {
  const id = useId();
  const opener = useRef<HTMLButtonElement>(null);
  const list = useRef<HTMLDivElement>(null);

  const open = (event: Event) => {
    event.preventDefault();
    if (list.current!.togglePopover()) placeBeside(list.current!, opener.current!);
    list.current!.querySelector('button')?.focus();
  };
  const move = (event: KeyboardEvent) => {
    if (event.key === 'Tab') list.current!.hidePopover();
    const step = steps.get(event.key);
    if (!step) return;
    event.preventDefault();
    const buttons = [...list.current!.querySelectorAll('button')];
    buttons.at((buttons.indexOf(event.target as HTMLButtonElement) + step) % buttons.length)!.focus();
  };
  const choose = (item: MenuItem) => {
    list.current!.hidePopover();
    item.choose();
  };

  return (
    <>
      <button class={kind} ref={opener} aria-label={label} aria-haspopup="menu" popovertarget={id} onClick={open}>
        {children}
        {kind !== 'icon' && <span class="chevron" />}
      </button>
      <div class="menu" ref={list} id={id} popover="auto" role="menu" onKeyDown={move}>
        {items.map((item) => (
          <button role="menuitem" tabIndex={-1} onClick={() => choose(item)}>
            {item.name}
          </button>
        ))}
      </div>
    </>
  );
}
