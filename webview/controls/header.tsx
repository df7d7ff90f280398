import type { ComponentChildren, VNode } from 'preact';
import { inOrder } from '../format';

export function Header(props: { title: string; facts?: string[]; children?: ComponentChildren }): VNode {
  return (
    <header class="heading">
      <div>
        <h1>{inOrder(props.title)}</h1>
        <p class="byline muted">
          {props.facts?.map((fact) => (
            <span>{inOrder(fact)}</span>
          ))}
        </p>
      </div>
      {props.children}
    </header>
  );
}
