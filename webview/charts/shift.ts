import * as Plot from '@observablehq/plot';
import type { Shift } from '../../src/protocol/report/model-check';
import { formatPercent } from '../format';
import type { ChartSpec } from './chart';
import { gridStyle, rowFrame, tipStyle, xAxis } from './frame';
import { colors, type Key } from './series';

type Band = Shift['bands'][number];

const THEN: Key = { name: 'Then', color: colors.accent, shape: 'outline' };
const NOW: Key = { name: 'Now', color: colors.rare, shape: 'box' };
const ROW_HEIGHT = 19;

/** The share of the rows in each band: in training as an outline, and now as a thinner bar inside it. */
export function shiftChart(title: string, caption: string, { bands }: Shift): ChartSpec {
  const y = (_: unknown, row: number) => row;
  const describe = ({ label, then, now }: Band) =>
    [label, ...(then === null ? [] : [`Then: ${formatPercent(then)}`]), `Now: ${formatPercent(now)}`].join('\n');
  return {
    title,
    caption,
    legend: bands.some(({ then }) => then !== null) ? [THEN, NOW] : [NOW],
    plot: (width) => {
      const rows = bands.map(({ label }) => ({ name: label }));
      const { rowNames, ...frame } = rowFrame(rows, width, ROW_HEIGHT);
      const x = { ...xAxis('Share of rows', width), ticks: 3, tickFormat: formatPercent };
      return {
        ...frame,
        marginRight: 18,
        x,
        marks: [
          rowNames,
          Plot.gridX({ ...gridStyle, ticks: x.ticks }),
          Plot.barX(bands, {
            y,
            x: ({ then }: Band) => then || NaN,
            fill: THEN.color,
            fillOpacity: 0.12,
            stroke: THEN.color,
          }),
          Plot.barX(bands, { y, x: 'now', fill: NOW.color, insetTop: 3.5, insetBottom: 3.5 }),
          Plot.ruleX([0], { stroke: colors.quiet }),
          Plot.tip(bands, Plot.pointerY({ ...tipStyle, y, x: 'now', title: describe })),
        ],
      };
    },
  };
}
