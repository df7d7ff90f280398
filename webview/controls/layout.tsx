import { isValidElement, type ComponentChildren, type VNode } from 'preact';
import { inOrder } from '../format';

interface SectionProps {
  title: string;
  /** A sentence under the title on how to read the section. */
  lead?: ComponentChildren;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export function Section({ title, lead, actions, children }: SectionProps): VNode {
  return (
    <section class="section">
      <div class="heading">
        <div>
          <h2>{title}</h2>
          {lead && <p class="muted">{lead}</p>}
        </div>
        {actions}
      </div>
      {children}
    </section>
  );
}

interface TableProps {
  label: string;
  class?: string;
  /** The columns' names. A `th` element is used as it is. */
  head: readonly ComponentChildren[];
  children: ComponentChildren;
}

/** A table that scrolls sideways, by keyboard too, when the pane is too narrow for it. */
export function Table({ label, class: kind, head, children }: TableProps): VNode {
  const cell = (name: ComponentChildren) =>
    isValidElement(name) && name.type === 'th' ? name : <th scope="col">{name}</th>;
  return (
    <div class="scroller" role="group" aria-label={label} tabIndex={0}>
      <table class={kind} aria-label={label}>
        <thead>
          <tr>{head.map(cell)}</tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

const CIRCLE = 'M8 1.5a6.5 6.5 0 1 0 0 13a6.5 6.5 0 0 0 0-13z';
const ICONS = {
  error: `${CIRCLE}M8 5.5v4M8 11v1.2`,
  warning: 'M8 1.5l7 12.5H1zM8 5.5v4M8 11v1.2',
  note: `${CIRCLE}M8 4.5v1.2M8 7.2v4.3`,
  passed: 'M2.5 8.5l3.8 3.8l7.2-8',
};

export function Icon({ kind }: { kind: keyof typeof ICONS }): VNode {
  return (
    <svg class="severity" viewBox="0 0 16 16" role="img" aria-label={kind}>
      <path d={ICONS[kind]} />
    </svg>
  );
}

export function Notice(props: { kind: 'warning' | 'error'; action?: ComponentChildren; children: string }): VNode {
  return (
    <div class={`notice ${props.kind}`} role={props.kind === 'error' ? 'alert' : undefined}>
      <Icon kind={props.kind} />
      <p>{inOrder(props.children)}</p>
      {props.action}
    </div>
  );
}

/** A page's closing notes, which may quote the user's own text. */
export function NotesSection({ notes }: { notes: readonly string[] }): VNode | null {
  if (notes.length === 0) return null;
  return (
    <Section title="Notes">
      <Notes notes={notes.map(inOrder)} />
    </Section>
  );
}

export function Notes({ notes }: { notes: readonly ComponentChildren[] }): VNode | null {
  if (notes.length === 0) return null;
  return (
    <ul class="notes">
      {notes.map((note) => (
        <li>{note}</li>
      ))}
    </ul>
  );
}

/** Names with their values, one pair to a line. */
export function Facts({ facts }: { facts: readonly [name: ComponentChildren, value: ComponentChildren][] }): VNode {
  return (
    <dl class="facts">
      {facts.map(([name, value]) => (
        <div>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** A row of large figures. */
export function Tiles({ tiles }: { tiles: { name: ComponentChildren; value: string; detail: string }[] }): VNode {
  return (
    <dl class="tiles">
      {tiles.map(({ name, value, detail }) => (
        <div>
          <dt>{name}</dt>
          <dd class="value">{value}</dd>
          <dd class="muted">{detail}</dd>
        </div>
      ))}
    </dl>
  );
}
