import * as Plot from '@observablehq/plot';
import type { BinaryResult } from '../../src/protocol/report/result';
import type { ChartSpec } from './chart';
import { gridStyle } from './frame';
import { clusterColor, colors, pointStyle, type Key } from './series';

type Point = NonNullable<BinaryResult['projection']>[number];

/** The layers are drawn in this order, so the last is on top. */
const layers: { key: Key; holds: (point: Point) => boolean }[] = [
  { key: { name: 'Left out', color: colors.quiet, shape: 'ring' }, holds: (p) => p.role === 'dropped' },
  { key: { name: 'Common, kept', color: colors.accent, shape: 'dot' }, holds: (p) => p.role === 'kept' && !p.positive },
  { key: { name: 'Synthetic', color: colors.synthetic, shape: 'plus' }, holds: (p) => p.role === 'synthetic' },
  { key: { name: 'Rare, kept', color: colors.rare, shape: 'triangle' }, holds: (p) => p.role === 'kept' && p.positive },
];

export function projectionChart(points: readonly Point[], method: string): ChartSpec {
  const drawn = layers
    .map(({ key, holds }) => ({ key, rows: points.filter(holds) }))
    .filter(({ rows }) => rows.length > 0);
  const clustered = points.filter(({ cluster }) => cluster !== undefined);
  const clusterNote = clustered.length > 0 ? ' Numbers and colours mark the clusters of the common class.' : '';
  const marks = drawn.map(({ key, rows }) => {
    const color = ({ cluster }: Point) => (cluster === undefined ? key.color : clusterColor(cluster));
    const paint = key.shape === 'dot' ? { fill: color } : key.shape === 'ring' ? { stroke: color } : {};
    const opacity = key.shape === 'ring' ? 0.4 : 0.8;
    return Plot.dot(rows, { x: 'x', y: 'y', r: 2.75, strokeWidth: 1, opacity, ...pointStyle(key), ...paint });
  });
  const clusterNumbers = Plot.text(
    clustered,
    Plot.groupZ(
      { x: 'median', y: 'median', text: 'first' },
      {
        x: 'x',
        y: 'y',
        z: 'cluster',
        text: ({ cluster }: Point) => String(cluster! + 1),
        fill: colors.text,
        stroke: colors.background,
        strokeWidth: 5,
        fontSize: 15,
        fontWeight: 700,
      },
    ),
  );
  return {
    title: `What ${method} did to the rows`,
    caption: `A sample of the first split’s training rows, along the two directions in which they vary most.${clusterNote}`,
    legend: drawn.map(({ key }) => key),
    plot: (width) => ({
      height: Math.min(380, Math.max(260, width * 0.7)),
      margin: 1,
      inset: 12,
      axis: null,
      color: { type: 'identity' },
      marks: [Plot.frame({ ...gridStyle, strokeOpacity: 0.18 }), marks, clusterNumbers],
    }),
  };
}
