import { sampleLimits } from '../budget';
import { assignRows, kMeans, startingCentres } from '../clustering/k-means';
import { countClasses, indices, joined, rowsOfClass } from '../dataset/dataset';
import { withCommas } from '../dataset/names';
import { balanceOf } from '../dataset/resample';
import type { TrainSet } from '../dataset/train-set';
import { defineTask } from '../executor';
import { encodeRows, encodingOf, type Encoding } from '../features/encoder';
import { wholeNumber } from '../hyperparameters';
import { c45Params } from '../learners/trees/params';
import { Random } from '../math/random';
import type { Method } from './method';
import { fitSingleTree } from './single-tree';

/** The representatives are picked from a sample of at least the rows that k-means sees, and of this many rows for each one. */
const CANDIDATES_EACH = 4;

interface Undersampling extends Pick<TrainSet, 'data' | 'rows' | 'seed'> {
  readonly encoding: Encoding;
  readonly maxK: number;
}

/** The minority rows and as many majority rows: the nearest to each centre, then the second nearest, and so on. */
function undersample({ data, rows, seed, encoding, maxK }: Undersampling): Int32Array {
  const random = new Random(seed, 'cbu');
  const minority = rowsOfClass(data.labels, rows, 1);
  const wanted = minority.length;
  const majority = random.sample(
    rowsOfClass(data.labels, rows, 0),
    Math.max(sampleLimits.cbuRows, CANDIDATES_EACH * wanted),
  );
  if (majority.length <= wanted) return rows;
  const points = encodeRows(encoding, data.columns, majority.subarray(0, sampleLimits.cbuRows));
  const { centres } = kMeans(points, startingCentres(points, Math.min(wanted, maxK), random));
  const ranked = assignRows(centres, encoding, data.columns, majority).flatMap((cluster) =>
    Array.from(
      indices(cluster.rows.length).sort((a, b) => cluster.distances[a] - cluster.distances[b]),
      (member, rank) => ({ row: cluster.rows[member], rank }),
    ),
  );
  const nearest = ranked.sort((a, b) => a.rank - b.rank).slice(0, wanted);
  const representatives = Int32Array.from(nearest, ({ row }) => row);
  return joined(minority, representatives);
}

const undersampleTask = defineTask('undersample by clusters', undersample);

export const cbu: Method<{ maxK: number }> = {
  id: 'cbu',
  name: 'CBU',
  description: 'Clustering-based undersampling: one C4.5 tree on the rare rows and a typical row of as many clusters.',
  options: {
    maxK: wholeNumber(500, 1, sampleLimits.cbuRows, 'The most clusters. Past it each cluster gives several rows.'),
  },
  unbalanced: 'c45',
  cost: 0.5,
  async fit(trainSet, { maxK }, run) {
    const { data, rows, seed } = trainSet;
    const encoding = await encodingOf(trainSet, run);
    const resample = { rows: await run(undersampleTask, { data, rows, seed, encoding, maxK }) };
    const { positives, negatives } = countClasses(data.labels, rows);
    const notes: string[] = [];
    if (negatives > positives && positives > maxK) {
      notes.push(`k was capped at ${maxK}, so a cluster can give several of the rows nearest its centre.`);
    }
    if (negatives > positives && negatives > sampleLimits.cbuRows) {
      notes.push(`k-means was fitted on a sample of ${withCommas(sampleLimits.cbuRows)} majority rows.`);
    }
    return {
      model: await fitSingleTree(trainSet, resample, c45Params, run),
      balance: balanceOf(data.labels, resample),
      example: () => Promise.resolve(resample),
      notes,
    };
  },
};
