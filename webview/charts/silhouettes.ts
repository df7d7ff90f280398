import * as Plot from '@observablehq/plot';
import { sum } from '../../src/engine/math/statistics';
import type { FitDetails } from '../../src/engine/validation/estimator';
import { countOf, formatFigure } from '../format';
import type { ChartSpec } from './chart';
import { gridStyle, squareFrame, tipStyle, xAxis, yAxis } from './frame';
import { clusterColor, colors, strokeOf } from './series';

export type EkrDetails = Extract<FitDetails, { kind: 'ekr' }>;
type Clustering = EkrDetails['sweep'][number];

export function silhouetteChart({ sweep, chosenK }: EkrDetails): ChartSpec {
  const chosen = sweep.filter(({ k }) => k === chosenK);
  const at = { x: 'k', y: 'silhouette' };
  const title = ({ k, silhouette }: Clustering) => `k = ${k}\nAverage silhouette: ${formatFigure(silhouette)}`;
  return {
    title: 'Average silhouette for each k',
    caption: 'How cleanly the common class splits into k clusters, from −1 to 1. Higher is cleaner.',
    plot: (width) => ({
      ...squareFrame(width),
      x: { ...xAxis('Clusters, k', width), type: 'point', ticks: undefined },
      y: { ...yAxis('Silhouette'), zero: true, nice: true, insetTop: 18 },
      marks: [
        Plot.gridY({ ...gridStyle, ticks: 5 }),
        Plot.line(sweep, { ...at, stroke: colors.accent }),
        Plot.dot(sweep, { ...at, fill: colors.accent, r: 3.5 }),
        Plot.dot(chosen, { ...at, stroke: colors.text, r: 7 }),
        Plot.text(chosen, { ...at, text: () => 'chosen', dy: -16, fontWeight: 600 }),
        Plot.tip(sweep, Plot.pointerX({ ...tipStyle, ...at, title })),
      ],
    }),
  };
}

/** Clusters side by side, each as wide as its share of the rows but never too narrow to see. */
function profileBands({ profiles }: Clustering) {
  const rows = sum(profiles.map(({ size }) => size));
  let start = 0;
  return profiles.map(({ size, silhouettes }, cluster) => {
    const width = Math.max(size / rows, 0.03);
    const step = width / silhouettes.length;
    const steps = [...silhouettes, silhouettes.at(-1)].map((y, i) => ({ x: start + i * step, y }));
    const band = { cluster, size, steps, middle: start + width / 2 };
    start += width + 0.015;
    return band;
  });
}

export function profileChart(clustering: Clustering): ChartSpec {
  const bands = profileBands(clustering);
  const average = { name: `Average, ${formatFigure(clustering.silhouette)}`, color: colors.text, dash: '4 4' };
  const title = ({ cluster, size }: (typeof bands)[number]) => `Cluster ${cluster + 1}\n${countOf(size, 'row')}`;
  return {
    title: `Silhouette profile for k = ${clustering.k}`,
    caption: 'Each cluster’s rows, best fitting first. A row below zero is nearer to another cluster.',
    legend: [average],
    plot: (width) => ({
      ...squareFrame(width),
      x: {
        ...xAxis('Cluster', width),
        ticks: bands.map(({ middle }) => middle),
        tickFormat: (_, cluster) => String(cluster + 1),
      },
      y: { ...yAxis('Silhouette'), nice: true },
      marks: [
        Plot.gridY({ ...gridStyle, ticks: 5 }),
        bands.map(({ cluster, steps }) =>
          Plot.areaY(steps, { x: 'x', y1: 0, y2: 'y', curve: 'step-after', fill: clusterColor(cluster) }),
        ),
        Plot.ruleY([0], { stroke: colors.quiet }),
        Plot.ruleY([clustering.silhouette], strokeOf(average)),
        Plot.tip(bands, Plot.pointerX({ ...tipStyle, x: 'middle', y: 0, title })),
      ],
    }),
  };
}
