import * as Plot from '@observablehq/plot';
import type { FinishedResult } from '../../src/protocol/report/result';
import { formatChange } from '../format';
import type { ChartSpec } from './chart';
import { gridStyle, rowFrame, squareFrame, xAxis, yAxis } from './frame';
import { colors } from './series';

type Shape = NonNullable<FinishedResult['shapes']>['shown'][number];

const UNIT = 'Added to the log-odds';

/** @param domain The span of the log-odds, which all of a model's charts share so that a small effect looks small. */
export function shapeChart({ name, points, curve }: Shape, domain: [number, number]): ChartSpec {
  if (!curve) return { title: name, caption: '', plot: (width) => categoryPlot(points, domain, width) };
  const { edges, steps, range, date } = curve;
  const corners = [range[0], ...edges.filter((edge) => edge >= range[0] && edge < range[1]), range[1]].map(
    (x, i, all) => ({
      x: date ? new Date(x) : x,
      // A value on an edge belongs to the step below it, and the line that starts there to the step above.
      y: steps[edges.filter((edge) => edge < x || (edge === x && i > 0 && i < all.length - 1)).length],
    }),
  );
  const blank = points.map(({ logOdds }) => `A blank adds ${formatChange(logOdds)}.`).join('');
  return {
    title: name,
    caption: blank,
    plot: (width) => ({
      ...squareFrame(width),
      height: 200,
      x: { ...xAxis(name, width), ticks: Math.floor(width / 70) },
      y: { ...yAxis(UNIT), domain, nice: true },
      marks: [
        Plot.gridY({ ...gridStyle, ticks: 5 }),
        Plot.ruleY([0], { stroke: colors.quiet }),
        Plot.line(corners, { x: 'x', y: 'y', curve: 'step-after', stroke: colors.accent, strokeWidth: 2 }),
      ],
    }),
  };
}

function categoryPlot(points: Shape['points'], domain: [number, number], width: number): Plot.PlotOptions {
  const { rowNames, ...frame } = rowFrame(
    points.map(({ label }) => ({ name: label })),
    width,
  );
  const y = (_: unknown, row: number) => row;
  const end = ({ logOdds }: Shape['points'][number]) => Math.max(0, logOdds);
  const text = ({ logOdds }: Shape['points'][number]) => formatChange(logOdds);
  return {
    ...frame,
    marginRight: 52,
    x: { ...xAxis(UNIT, width), domain },
    marks: [
      rowNames,
      Plot.barX(points, { y, x: 'logOdds', fill: colors.accent }),
      Plot.ruleX([0], { stroke: colors.quiet }),
      Plot.text(points, { y, x: end, text, textAnchor: 'start', dx: 6 }),
    ],
  };
}
