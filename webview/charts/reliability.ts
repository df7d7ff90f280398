import * as Plot from '@observablehq/plot';
import type { BinaryResult } from '../../src/protocol/report/result';
import { countOf, formatPercent } from '../format';
import type { ChartSpec } from './chart';
import { gridStyle, squareFrame, tipStyle, xAxis, yAxis } from './frame';
import { colors, referenceKey, strokeOf, type Key } from './series';

type Bin = BinaryResult['reliability'][number];

/** @param earlier Another set of bins, which is drawn behind as a line. */
export function reliabilityChart(bins: readonly Bin[], key: Key, earlier?: { bins: Bin[]; key: Key }): ChartSpec {
  const all = [...bins, ...(earlier?.bins ?? [])];
  const ideal = referenceKey('Exactly right');
  const top = Math.min(1, 1.1 * Math.max(1e-6, ...all.flatMap(({ predicted, observed }) => [predicted, observed])));
  const scale = { domain: [0, top], tickFormat: formatPercent, ticks: 5 };
  const at = { x: 'predicted', y: 'observed' };
  const title = ({ rows, predicted, observed }: Bin) =>
    `${countOf(rows, 'row')}\nForecast: ${formatPercent(predicted)}\nReally positive: ${formatPercent(observed)}`;
  return {
    title: 'Reliability',
    caption: 'On the dotted line, rows given 30% are positive 30% of the time. Larger dots hold more rows.',
    legend: [...(earlier ? [earlier.key] : []), key, ideal],
    plot: (width) => ({
      ...squareFrame(width),
      x: { ...xAxis('Forecast probability', width), ...scale },
      y: { ...yAxis('Really positive'), ...scale },
      r: { range: [2.5, 8] },
      marks: [
        Plot.gridX({ ...gridStyle, ticks: 5 }),
        Plot.gridY({ ...gridStyle, ticks: 5 }),
        Plot.lineY([0, top], { x: [0, top], ...strokeOf(ideal) }),
        earlier && Plot.line(earlier.bins, { ...at, ...strokeOf(earlier.key) }),
        Plot.line(bins, { ...at, ...strokeOf(key) }),
        Plot.dot(bins, { ...at, r: 'rows', fill: key.color, stroke: colors.background }),
        Plot.tip(bins, Plot.pointer({ ...tipStyle, ...at, title })),
      ],
    }),
  };
}
