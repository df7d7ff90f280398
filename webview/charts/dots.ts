import * as Plot from '@observablehq/plot';
import { formatFigure } from '../format';
import type { ChartSpec } from './chart';
import { gridStyle, rowFrame, tipStyle, xAxis } from './frame';
import { colors, pointStyle, type Key } from './series';

interface DotRow {
  readonly name: string;
  /** One score from 0 to 1 for each key. */
  readonly values: readonly (number | null)[];
}

interface Dots extends Pick<ChartSpec, 'title' | 'caption'> {
  readonly rows: readonly DotRow[];
  readonly keys: readonly Key[];
}

/** A few scores side by side for each name. */
export function dotChart({ title, caption, rows, keys }: Dots): ChartSpec {
  const y = (_: unknown, row: number) => row;
  const describe = ({ name, values }: DotRow) =>
    [name, ...keys.map((key, k) => `${key.name}: ${formatFigure(values[k])}`)].join('\n');
  return {
    title,
    caption,
    legend: keys,
    plot: (width) => {
      const { rowNames, ...frame } = rowFrame(rows, width);
      return {
        ...frame,
        marginRight: 14,
        x: { ...xAxis(null, width), domain: [0, 1] },
        marks: [
          rowNames,
          Plot.ruleY(rows, { y, x1: 0, x2: 1, ...gridStyle, strokeOpacity: 0.18 }),
          Plot.ruleX([0, 1], { stroke: colors.quiet, strokeOpacity: 0.5 }),
          keys.map((key, k) => Plot.dot(rows, { y, x: ({ values }: DotRow) => values[k], r: 4, ...pointStyle(key) })),
          Plot.tip(rows, Plot.pointerY({ ...tipStyle, y, x: 0.5, title: describe })),
        ],
      };
    },
  };
}
