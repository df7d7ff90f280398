import type { VNode } from 'preact';
import type { MetricId, Metrics } from '../../src/engine/metrics/catalog';
import { Term } from '../controls/tooltip';
import { formatFigure } from '../format';

export interface Figures {
  readonly metrics: Metrics;
  readonly spread?: Metrics;
  readonly undefinedBecause?: Readonly<Record<string, string>>;
}

/** A metric's mean with its spread, written out or on hover, or a dash that says why there is none. */
export function Figure({ of, id, withSpread }: { of: Figures; id: MetricId; withSpread?: boolean }): VNode {
  const text = formatFigure(of.metrics[id]);
  const reason = of.metrics[id] === null && of.undefinedBecause?.[id];
  if (reason) return <Term means={reason}>{text}</Term>;
  const spread = of.spread?.[id] ?? null;
  if (spread === null) return <span class="figure">{text}</span>;
  const range = `± ${formatFigure(spread)}`;
  return (
    <span aria-description={`${range} is the standard deviation over the splits.`}>
      <span class="figure">{text}</span>
      {withSpread && <span class="spread muted"> {range}</span>}
    </span>
  );
}
