import * as Plot from '@observablehq/plot';
import type { Confusion } from '../../src/engine/metrics/confusion';
import { confusionAtPoint, type Curve } from '../../src/engine/metrics/curve';
import { formatCount, formatPercent, formatSmall } from '../format';
import type { ChartSpec } from './chart';
import { gridStyle, squareFrame, tipStyle } from './frame';
import { referenceKey, strokeOf, type Key } from './series';

export interface CurveSeries {
  readonly key: Key;
  readonly curve: Curve<number[]>;
  /** Drawn thin, behind the others. */
  readonly faint?: boolean;
}

/** One way to plot confusion counts as a curve. An undefined coordinate is NaN, and Plot leaves that point out. */
export interface CurveKind {
  readonly title: string;
  readonly caption: string;
  readonly labels: { x: string; y: string };
  readonly position: (counts: Confusion) => [x: number, y: number];
  /** Draws steps, because a straight line between two points of a precision-recall curve overstates precision. */
  readonly stepped?: boolean;
}

const recallOf = ({ tp, fn }: Confusion) => tp / (tp + fn);

export const precisionRecall: CurveKind = {
  title: 'Precision and recall',
  caption: 'Top right is best: most positive rows caught, and few false alarms among the flags.',
  labels: { x: 'Recall', y: 'Precision' },
  position: (counts) => [recallOf(counts), counts.tp / (counts.tp + counts.fp)],
  stepped: true,
};

export const roc: CurveKind = {
  title: 'ROC',
  caption: 'Top left is best. When a class is rare, even a low false-alarm rate is many rows.',
  labels: { x: 'False-alarm rate', y: 'Recall' },
  position: (counts) => [counts.fp / (counts.fp + counts.tn), recallOf(counts)],
};

export const gains: CurveKind = {
  title: 'Gains',
  caption: 'How many of the positive rows you reach by working down the rows from the highest score.',
  labels: { x: 'Rows flagged', y: 'Positive rows caught' },
  position: (counts) => [(counts.tp + counts.fp) / (counts.tp + counts.fp + counts.fn + counts.tn), recallOf(counts)],
};

function pointsOf(kind: CurveKind, { key, curve }: CurveSeries) {
  const points = [1, ...curve.thresholds].map((threshold, i) => {
    const counts = confusionAtPoint(curve, i - 1);
    const [x, y] = kind.position(counts);
    return { x, y, key, threshold, counts };
  });
  // Precision is undefined when nothing is flagged, so the curve starts at the height of its next point.
  if (kind.stepped && points.length > 1) points[0] = { ...points[1], x: 0 };
  return points;
}

function describe({ key, threshold, counts }: ReturnType<typeof pointsOf>[number]): string {
  const found = `Caught: ${formatCount(counts.tp)}\nFalse alarms: ${formatCount(counts.fp)}`;
  return `${key.name}\nThreshold: ${formatSmall(threshold)}\n${found}`;
}

interface Options {
  /** The share of positives, which is the precision of guessing. It is left out if the series have different shares. */
  noSkill?: number;
  /** Set for a curve with a draggable point. It then keeps every threshold, and shows no tooltips. */
  marked?: boolean;
}

export function curveChart(kind: CurveKind, series: readonly CurveSeries[], { noSkill, marked }: Options): ChartSpec {
  const guessing = referenceKey('Guessing');
  const ends = kind.stepped ? [noSkill, noSkill] : [0, 1];
  // A stepped curve drops points that add no recall, because they would only draw vertical spikes.
  const lines = series
    .toSorted((a, b) => Number(!a.faint) - Number(!b.faint))
    .map((one) => ({
      ...one,
      points: pointsOf(kind, one).filter((point, i, all) => marked || !kind.stepped || point.x !== all[i - 1]?.x),
    }));
  const axis = { domain: [0, 1], ticks: 5, tickSize: 0, tickFormat: formatPercent, labelArrow: 'none' } as const;
  return {
    title: kind.title,
    caption: kind.caption,
    legend: [...series.map(({ key }) => key), ...(ends[0] === undefined ? [] : [guessing])],
    plot: (width) => ({
      ...squareFrame(width),
      x: { ...axis, label: kind.labels.x, labelAnchor: 'center' },
      y: { ...axis, label: kind.labels.y },
      marks: [
        Plot.gridX({ ...gridStyle, ticks: 5 }),
        Plot.gridY({ ...gridStyle, ticks: 5 }),
        Plot.lineY(ends, { x: [0, 1], ...strokeOf(guessing) }),
        lines.map(({ key, faint, points }) =>
          Plot.line(points, {
            x: 'x',
            y: 'y',
            curve: kind.stepped ? 'step-before' : 'linear',
            ...strokeOf(key),
            strokeWidth: faint ? 1.25 : 2.25,
            strokeOpacity: faint ? 0.75 : 1,
            strokeLinecap: 'butt',
          }),
        ),
        marked
          ? null
          : Plot.tip(
              lines.flatMap(({ points }) => points),
              Plot.pointer({ ...tipStyle, x: 'x', y: 'y', title: describe }),
            ),
      ],
    }),
  };
}
