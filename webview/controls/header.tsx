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

/** An answer in large type, then the warnings about it, then the sentences that qualify it. */
export function Headline({
  sentences,
  children,
}: {
  sentences: readonly string[];
  children?: ComponentChildren;
}): VNode {
  const [answer, ...rest] = sentences.map(inOrder);
  return (
    <div class="answer">
      <p class="headline" aria-live="polite">
        {answer}
      </p>
      {children}
      {rest.length > 0 && <p class="muted">{rest.join(' ')}</p>}
    </div>
  );
}
