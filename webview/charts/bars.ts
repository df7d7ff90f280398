import * as Plot from '@observablehq/plot';
import { sum } from '../../src/engine/math/statistics';
import type { ChartSpec } from './chart';
import { font, gridStyle, rowFrame, xAxis } from './frame';
import { colors, type Key } from './series';

interface BarRow {
  readonly name: string;
  /** The lengths of the bar's stacked parts, one for each key. */
  readonly values: readonly number[];
  /** Written after the bar. */
  readonly text: string;
  /** Drawn as a whisker on either side of the bar's end. */
  readonly spread?: number | null;
}

interface Bars extends Pick<ChartSpec, 'title' | 'caption'> {
  readonly unit: string;
  readonly rows: readonly BarRow[];
  readonly keys?: readonly Key[];
  /** The end of the axis, for charts that share a scale. */
  readonly most?: number;
}

/** Labelled horizontal bars. */
export function barChart({ title, caption, unit, rows, keys, most }: Bars): ChartSpec {
  const ends = rows.map(({ values, spread, text }, row) => ({ row, text, end: sum(values), spread: spread ?? 0 }));
  const bars = (keys ?? [{ name: unit, color: colors.accent }]).map((key, k) =>
    Plot.barX(rows, {
      y: (_, row) => row,
      x1: ({ values }: BarRow) => sum(values.slice(0, k)),
      x2: ({ values }: BarRow) => (values[k] === 0 ? NaN : sum(values.slice(0, k + 1))),
      fill: key.color,
      fillOpacity: key.shape === 'outline' ? 0.12 : 1,
      stroke: key.color,
    }),
  );
  const longest = Math.max(...rows.map(({ text }) => text.length));
  return {
    title,
    caption,
    legend: keys,
    plot: (width) => {
      const { rowNames, ...frame } = rowFrame(rows, width);
      const marginRight = longest * font.character + 14;
      const x = xAxis(unit, width - marginRight);
      return {
        ...frame,
        marginRight,
        x: most === undefined ? x : { ...x, domain: [0, most] },
        marks: [
          rowNames,
          Plot.gridX({ ...gridStyle, ticks: x.ticks as number }),
          bars,
          Plot.ruleY(ends, { y: 'row', x1: (d: End) => d.end - d.spread, x2: (d: End) => d.end + d.spread }),
          Plot.ruleX([0], { stroke: colors.quiet }),
          Plot.text(ends, {
            y: 'row',
            x: (d: End) => Math.max(0, d.end + d.spread),
            text: 'text',
            textAnchor: 'start',
            dx: 6,
          }),
        ],
      };
    },
  };
}

interface End {
  end: number;
  spread: number;
}
