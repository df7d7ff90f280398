import { rowsOfClass, type Column } from '../data/dataset';
import { extent, type Extent } from '../data/extent';
import { Random } from '../data/random';
import { defineTask } from '../data/task';
import { once } from '../data/training';
import { bandwidthOption, crossValidateWidth, kernelOf, type Bandwidth } from './bandwidth';
import { correlatedNoise, deviationsOf, independentNoise } from './noise';
import type { Sampler } from './sampler';
import { spreadOver } from './sources';

/** Cross-validation compares every pair of rows. */
const CROSS_VALIDATED_ROWS = 300;

interface KdePlan {
  readonly bandwidth: Exclude<Bandwidth, 'cv'>;
  /** Each column's range over the training rows. */
  readonly bounds: readonly Extent[];
}

export const kde: Sampler<{ bandwidth: Bandwidth }, KdePlan> = {
  id: 'kde',
  name: 'KDE sampling',
  description: 'Draws new rare rows from a kernel density estimate of the real ones.',
  options: { bandwidth: bandwidthOption },
  direction: 'over',

  async plan(training, { bandwidth }, run) {
    const { columns, labels } = training.data;
    const bounds = await once(training, 'column bounds', () => run(findBounds, { columns, rows: training.rows }));
    if (bandwidth !== 'cv') return { plan: { bandwidth, bounds }, notes: [] };

    const positives = rowsOfClass(labels, training.rows, 1);
    const rows = new Random(training.seed, 'bandwidth').sample(positives, CROSS_VALIDATED_ROWS).slice();
    const width = await run(crossValidateWidth, { columns, rows, population: positives.length });
    const capped = `The bandwidth was cross-validated on a sample of ${CROSS_VALIDATED_ROWS} rare rows.`;
    return { plan: { bandwidth: width, bounds }, notes: rows.length < positives.length ? [capped] : [] };
  },

  draw({ data: { columns, labels } }, { bandwidth, bounds }, bag, wanted, random) {
    const positives = rowsOfClass(labels, bag, 1);
    const count = wanted.positives - positives.length;
    const sources = spreadOver(positives, count, random);
    const dimensions = columns.filter(({ kind }) => kind !== 'categorical').length;
    const { width, correlated } = kernelOf(bandwidth, positives.length, dimensions);
    const fillNoise = correlated
      ? correlatedNoise(width, positives.length, count, random)
      : independentNoise(width, random);

    const values = new Float64Array(count * columns.length);
    const deviations = new Float64Array(positives.length);
    columns.forEach((column, c) => {
      const cells = values.subarray(c * count, (c + 1) * count);
      if (column.kind !== 'categorical') fillNoise(cells, deviationsOf(column.values, positives, deviations));
      addSources(cells, column.values, sources, bounds[c], column.kind === 'integer');
    });
    return { rows: bag, synthetic: { label: 1, sources, values } };
  },
};

/** Turns noise into possible cells. A missing source cell stays missing, as NaN passes through every step. */
function addSources(cells: Float64Array, values: Float64Array, sources: Int32Array, bounds: Extent, whole: boolean) {
  const { min, max } = bounds;
  for (let i = 0; i < cells.length; i++) {
    // Noise is NaN only where the spread of huge values overflows.
    const moved = values[sources[i]] + (Number.isNaN(cells[i]) ? 0 : cells[i]);
    const value = whole ? Math.floor(moved + 0.5) : moved;
    cells[i] = value < min ? min : value > max ? max : value;
  }
}

const findBounds = defineTask(
  'find column bounds',
  ({ columns, rows }: { columns: readonly Column[]; rows: Int32Array }) =>
    columns.map(({ values }) => extent(values, rows)),
);
