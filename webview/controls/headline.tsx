import type { ComponentChildren, VNode } from 'preact';
import { inOrder } from '../format';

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
