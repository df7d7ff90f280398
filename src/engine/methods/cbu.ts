// Clustering-based undersampling (Lin, Tsai, Hu and Jhang, 2017).
import { note, type Diagnostic } from '../../diagnostics/diagnostic';
import { assignRows, kMeans, startingCentres } from '../clustering/k-means';
import { countClasses, rowsOfClass } from '../dataset/dataset';
import { balanceOf } from '../dataset/resample';
import type { TrainSet } from '../dataset/train-set';
import { defaultBudget, type Budget } from '../executor';
import { encoder, encodingOf, type Encoding } from '../features/encoder';
import { wholeNumber } from '../hyperparameters';
import { c45Params } from '../learners/trees/params';
import { concat, indices } from '../math/arrays';
import { Random } from '../math/random';
import type { Method } from './method';
import { fitSingleTree } from './single-tree';

/**
 * Representatives are picked from a sample with this many rows for each one, or with `cbuRows` rows if that is more.
 */
const CANDIDATES_EACH = 4;

export const cbu: Method<{ maxK: number }> = {
  id: 'cbu',
  name: 'CBU',
  description: 'Clustering-based undersampling: one C4.5 tree on the rare rows and a typical row of as many clusters.',
  options: {
    maxK: wholeNumber(500, 1, defaultBudget.cbuRows, 'The most clusters. Past it each cluster gives several rows.'),
  },
  balances: true,
  unbalanced: 'c45',
  cost: 0.5,
  tasks: [undersample],
  async fit(trainSet, { maxK }, executor) {
    const { data, rows } = trainSet;
    const encoding = await encodingOf(trainSet, executor);
    const resample = { rows: await executor.run(undersample, trainSet, encoding, maxK, executor.budget) };
    const { positives, negatives } = countClasses(data.labels, rows);
    const notes: Diagnostic[] = [];
    if (negatives > positives && positives > maxK) {
      notes.push(note('cbu-k-capped', { limit: maxK }));
    }
    if (negatives > positives && negatives > executor.budget.cbuRows) {
      notes.push(note('cbu-k-means-capped', { rows: executor.budget.cbuRows }));
    }
    return {
      model: await fitSingleTree(trainSet, resample, c45Params, executor),
      balance: balanceOf(data.labels, resample),
      example: () => Promise.resolve(resample),
      notes,
    };
  },
};

/** The minority rows and as many majority rows: the nearest to each centre, then the second nearest, and so on. */
function undersample(
  { data, rows, seed }: TrainSet,
  encoding: Encoding,
  maxK: number,
  { cbuRows }: Budget,
): Int32Array {
  const random = new Random(seed, 'cbu');
  const minority = rowsOfClass(data.labels, rows, 1);
  const wanted = minority.length;
  const majority = random.sample(rowsOfClass(data.labels, rows, 0), Math.max(cbuRows, CANDIDATES_EACH * wanted));
  if (majority.length <= wanted) return rows;
  const points = encoder.apply(encoding, data.columns, majority.subarray(0, cbuRows));
  const { centres } = kMeans(points, startingCentres(points, Math.min(wanted, maxK), random));
  const ranked = assignRows(centres, encoding, data.columns, majority).flatMap((cluster) =>
    Array.from(
      indices(cluster.rows.length).sort((a, b) => cluster.distances[a] - cluster.distances[b]),
      (member, rank) => ({ row: cluster.rows[member], rank }),
    ),
  );
  const nearest = ranked.sort((a, b) => a.rank - b.rank).slice(0, wanted);
  const representatives = Int32Array.from(nearest, ({ row }) => row);
  return concat(minority, representatives);
}
