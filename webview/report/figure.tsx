import type { VNode } from 'preact';
import { formatInterval } from '../../src/diagnostics/wording';
import type { MetricId, Metrics } from '../../src/engine/metrics/catalog';
import type { Interval } from '../../src/engine/metrics/intervals';
import { Term } from '../controls/tooltip';
import { formatFigure } from '../format';

export interface Figures {
  readonly metrics: Partial<Metrics>;
  readonly spread?: Metrics;
  readonly intervals?: Partial<Record<MetricId, Interval>>;
  readonly undefinedBecause?: Readonly<Record<string, string>>;
}

/**
 * A metric with its 95% interval, written out or on hover, or a dash that says why there is none. A run that has no
 * intervals shows the spread over its splits.
 */
export function Figure({ of, id, withSpread }: { of: Figures; id: MetricId; withSpread?: boolean }): VNode {
  const text = formatFigure(of.metrics[id]);
  const reason = of.metrics[id] === null && of.undefinedBecause?.[id];
  if (reason) return <Term means={reason}>{text}</Term>;
  const interval = of.intervals?.[id];
  const spread = of.intervals ? null : (of.spread?.[id] ?? null);
  if (!interval && spread === null) return <span class="figure">{text}</span>;
  const [kind, range, meaning] = interval
    ? ['interval', formatInterval(interval), 'the 95% confidence interval']
    : ['spread', `± ${formatFigure(spread)}`, 'the standard deviation over the splits'];
  return (
    <span aria-description={`${range} is ${meaning}.`}>
      <span class="figure">{text}</span>
      {withSpread && <span class={`${kind} muted`}> {range}</span>}
    </span>
  );
}
