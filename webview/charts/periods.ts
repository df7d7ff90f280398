import * as Plot from '@observablehq/plot';
import { periodName, withInterval } from '../../src/protocol/report/check-tables';
import type { ModelCheck } from '../../src/protocol/report/model-check';
import type { ChartSpec } from './chart';
import { gridStyle, rowFrame, tipStyle, xAxis } from './frame';
import { colors, pointStyle, strokeOf, type Key } from './series';

type Period = ModelCheck['periods'][number];

const THEN: Key = { name: 'Then', color: colors.accent, dash: '4 3' };
const NOW: Key = { name: 'Now', color: colors.rare, shape: 'dot' };

/** The average precision in each period of the new rows, against the held-out one. */
export function periodChart({ periods, heldOut }: ModelCheck): ChartSpec {
  const then = heldOut?.metrics.averagePrecision;
  const y = (_: unknown, row: number) => row;
  const x = ({ metrics }: Period) => metrics.averagePrecision;
  const [x1, x2] = [0, 1].map((end) => (period: Period) => period.intervals.averagePrecision?.[end]);
  const title = (period: Period) => `${periodName(period)}\n${withInterval(period, 'averagePrecision')}`;
  return {
    title: 'Average precision by period',
    caption: 'Periods are named by their start. Lines are 95% intervals.',
    legend: then === undefined ? [NOW] : [THEN, NOW],
    plot: (width) => {
      const { rowNames, ...frame } = rowFrame(
        periods.map(({ from }) => ({ name: from })),
        width,
      );
      return {
        ...frame,
        marginRight: 14,
        x: { ...xAxis('Average precision', width), domain: [0, 1], ticks: 5 },
        marks: [
          rowNames,
          Plot.gridX({ ...gridStyle, ticks: 5 }),
          Plot.ruleX(then === undefined ? [] : [then], { ...strokeOf(THEN), strokeWidth: 1.5 }),
          Plot.ruleY(periods, { y, x1, x2, stroke: NOW.color }),
          Plot.dot(periods, { y, x, r: 4, ...pointStyle(NOW) }),
          Plot.tip(periods, Plot.pointerY({ ...tipStyle, y, x, title })),
        ],
      };
    },
  };
}
