import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { metricCatalog, type MetricId } from '../../src/engine/metrics/catalog';
import { placeBeside } from './place';

/** The page's only tooltip. It shows the `aria-description` of the element that has the pointer or the focus. */
export function Tooltip(): VNode | null {
  const [anchor, setAnchor] = useState<Element | null>(null);
  const tip = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const follow = ({ target }: Event) => {
      if (target instanceof Element && target !== tip.current) setAnchor(target.closest('[aria-description]'));
    };
    document.addEventListener('pointerover', follow);
    document.addEventListener('focusin', follow);
    document.addEventListener('focusout', () => setAnchor(null));
    document.addEventListener('keydown', ({ key }) => key === 'Escape' && setAnchor(null));
    document.documentElement.addEventListener('pointerleave', () => setAnchor(null));
  }, []);

  useLayoutEffect(() => {
    const place = () => tip.current && anchor && placeBeside(tip.current, anchor);
    place();
    document.addEventListener('scroll', place, true);
    return () => document.removeEventListener('scroll', place, true);
  }, [anchor]);

  return (
    anchor && (
      <div class="tooltip" role="tooltip" ref={tip}>
        {anchor.getAttribute('aria-description')}
      </div>
    )
  );
}

/** Words with a one-line explanation on hover and focus. */
export function Term({ means, children }: { means: string; children: ComponentChildren }): VNode {
  return (
    <span class="term" tabIndex={0} aria-description={means}>
      {children}
    </span>
  );
}

export function MetricName({ id }: { id: MetricId }): VNode {
  return <Term means={metricCatalog[id].explanation}>{metricCatalog[id].name}</Term>;
}
