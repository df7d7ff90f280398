import * as Plot from '@observablehq/plot';
import { formatGain } from '../../src/diagnostics/wording';
import type { BackTest } from '../../src/protocol/report/gain';
import { countOf } from '../format';
import type { ChartSpec } from './chart';
import { gridStyle, squareFrame, tipStyle, xAxis, yAxis } from './frame';
import { colors, referenceKey, strokeOf } from './series';

const formatCompact = (gain: number): string => gain.toLocaleString('en-US', { notation: 'compact' }).replace('-', '−');

/** The chart shows this many times the chosen capacity, so that a short list is not lost in a corner. */
const ZOOM = 8;

export function gainChart(method: string, tests: readonly BackTest[], chosen: BackTest): ChartSpec {
  const [key, random] = [{ name: method, color: colors.accent }, referenceKey('At random')];
  const none: BackTest = { ...chosen, rows: 0, gain: 0, interval: [0, 0], atRandom: 0 };
  const shown = [none, ...tests.filter(({ rows }) => rows <= ZOOM * chosen.rows)];
  const at = { x: 'rows', y: 'gain' };
  const title = ({ rows, gain }: BackTest) => `${countOf(rows, 'row')}\nGain: ${formatGain(gain)}`;
  return {
    title: 'Gain by rows acted on',
    caption: 'Working down the list of test rows. The band is the 95% interval.',
    legend: [key, random],
    plot: (width) => ({
      ...squareFrame(width),
      x: xAxis('Rows acted on', width),
      y: { ...yAxis('Gain'), tickFormat: formatCompact, nice: true },
      marks: [
        Plot.gridY({ ...gridStyle, ticks: 5 }),
        Plot.ruleY([0], { stroke: colors.quiet }),
        Plot.areaY(shown, {
          x: 'rows',
          y1: ({ interval }: BackTest) => interval[0],
          y2: ({ interval }: BackTest) => interval[1],
          fill: key.color,
          fillOpacity: 0.16,
        }),
        Plot.line(shown, { x: 'rows', y: 'atRandom', ...strokeOf(random) }),
        Plot.line(shown, { ...at, ...strokeOf(key) }),
        Plot.dot([chosen], { ...at, r: 5, fill: key.color, stroke: colors.background }),
        Plot.tip(shown, Plot.pointerX({ ...tipStyle, ...at, title })),
      ],
    }),
  };
}
