import * as Plot from '@observablehq/plot';
import { metricCatalog, type MetricId } from '../../src/engine/metrics/catalog';
import type { FinishedResult } from '../../src/protocol/report/result';
import { formatFigure } from '../format';
import type { ChartSpec } from './chart';
import { gridStyle, squareFrame, tipStyle, xAxis, yAxis } from './frame';
import { seriesKey, strokeOf } from './series';

type Score = NonNullable<FinishedResult['scoreByK']>[number];
const shown: MetricId[] = ['averagePrecision', 'rocAuc', 'gMean', 'macroF1'];

export function scoreByKChart(method: string, scores: readonly Score[]): ChartSpec {
  const keys = shown.map((id, i) => seriesKey(metricCatalog[id].name, i));
  const title = ({ k, metrics }: Score) =>
    [`k = ${k}`, ...shown.map((id, i) => `${keys[i].name}: ${formatFigure(metrics[id])}`)].join('\n');
  return {
    title: `${method}: score against k`,
    caption: 'Test scores with k fixed at each value. Picking k from this chart would flatter its score.',
    legend: keys,
    plot: (width) => ({
      ...squareFrame(width),
      x: { ...xAxis('Clusters, k', width), type: 'point', ticks: undefined },
      y: { ...yAxis('Score'), nice: true },
      marks: [
        Plot.gridY({ ...gridStyle, ticks: 5 }),
        shown.map((id, i) =>
          Plot.line(scores, { x: 'k', y: ({ metrics }: Score) => metrics[id], ...strokeOf(keys[i]), marker: 'dot' }),
        ),
        Plot.tip(scores, Plot.pointerX({ ...tipStyle, x: 'k', title })),
      ],
    }),
  };
}
