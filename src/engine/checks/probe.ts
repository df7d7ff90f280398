// A quick random forest on a bounded sample, with which the checks compare one way of using a table with another.
import { classCountOf, countClasses, rowsOfClass, type Dataset } from '../dataset/dataset';
import { groupDuplicates } from '../dataset/duplicates';
import { materialise } from '../dataset/resample';
import { trainSetOf } from '../dataset/train-set';
import { inlineExecutor } from '../executor';
import { predictScores } from '../learners/model';
import { concat, gather, indices, largest } from '../math/arrays';
import { Random } from '../math/random';
import { pipelineFor } from '../methods/registry';
import { exactCurve, rankingMetrics } from '../metrics/curve';
import { rocAucVariance } from '../metrics/significance';
import { sidesOf, type TrainTestSplit } from '../validation/splitters';

const SAMPLE = { positives: 1000, rows: 3000, cells: 120_000, leastRows: 500 };
const TREES = 20;
/** With fewer positives than this, no difference between two scores can be told from noise. */
const FEWEST_POSITIVES = 20;

export interface ProbeSample {
  /** A copy of the sampled rows, with two classes. */
  readonly data: Dataset;
  /** The rows of the whole dataset that were sampled. */
  readonly rows: Int32Array;
  /** How many rows each sampled negative stands for, where a positive stands for one. */
  readonly negativeWeight: number;
}

export interface ProbeScore {
  readonly rocAuc: number;
  /** The variance of that ROC AUC, by Hanley and McNeil (1982). */
  readonly variance: number;
  readonly averagePrecision: number;
}

/** The class that the checks follow: the rarest that has enough rows to show a difference. */
export function probedClass(data: Dataset): number | undefined {
  const sizes = new Array<number>(classCountOf(data)).fill(0);
  for (let row = 0; row < data.labels.length; row++) sizes[data.labels[row]]++;
  const rising = [...sizes.keys()].sort((a, b) => sizes[a] - sizes[b]).slice(0, -1);
  return rising.find((c) => sizes[c] >= 3 * FEWEST_POSITIVES) ?? rising.findLast((c) => sizes[c] >= FEWEST_POSITIVES);
}

/**
 * Samples positives first, since they carry most of the evidence. Copies are dropped, as every split keeps them together.
 * @param groupOf Positives are taken a whole group at a time, so that the sample still shows how alike a group's rows are.
 */
export function sampleForProbe(data: Dataset, seed: number, groupOf?: Int32Array): ProbeSample {
  const random = new Random(seed, 'probe');
  const all = indices(data.labels.length);
  const copyOf = data.duplicates && groupDuplicates(data.duplicates, data.labels, all).groupOf;
  const originals = copyOf ? all.filter((row) => copyOf[row] === row) : all;
  const size = Math.max(SAMPLE.leastRows, Math.min(SAMPLE.rows, Math.floor(SAMPLE.cells / data.columns.length)));
  const [allNegatives, allPositives] = [0, 1].map((label) => rowsOfClass(data.labels, originals, label));
  const placeOf = groupOf && random.shuffled(indices(largest(groupOf) + 1));
  const take = (rows: Int32Array, count: number): Int32Array => {
    if (!placeOf || rows.length <= count) return random.sample(rows, count);
    // Each group is drawn by chance, but no more than twice the rows that are needed, which are then thinned.
    const share = Math.max((2 * count) / rows.length, 20 / placeOf.length);
    return random.sample(
      rows.filter((row) => placeOf[groupOf[row]] < share * placeOf.length),
      count,
    );
  };
  const positives = take(allPositives, Math.min(SAMPLE.positives, size >> 1));
  const negatives = take(allNegatives, size - positives.length);
  const rows = concat(positives, negatives).sort();
  const negativeWeight = allNegatives.length / negatives.length / (allPositives.length / positives.length);
  return { data: materialise(data, { rows }), rows, negativeWeight };
}

/** The forest's scores over the splits, each weighted by its positives. It is undefined if too few could be tested. */
export async function probe(
  { data, negativeWeight }: ProbeSample,
  splits: readonly TrainTestSplit[],
  seed: number,
): Promise<ProbeScore | undefined> {
  const forest = pipelineFor('random-forest', { 'random-forest': { members: TREES } });
  const total = { positives: 0, rocAuc: 0, variance: 0, averagePrecision: 0 };
  for (const split of splits) {
    const { train, test } = sidesOf(split);
    const [learned, tested] = [countClasses(data.labels, train), countClasses(data.labels, test)];
    if ([learned, tested].some(({ positives, negatives }) => positives === 0 || negatives === 0)) continue;
    const { model } = await forest.fit(trainSetOf(data, train, seed), inlineExecutor);
    const curve = exactCurve(predictScores(model, data.columns, test), gather(data.labels, test));
    const { rocAuc, averagePrecision } = rankingMetrics({
      ...curve,
      fp: curve.fp.map((count) => count * negativeWeight),
    });
    total.positives += tested.positives;
    total.rocAuc += tested.positives * rocAuc!;
    total.variance += tested.positives ** 2 * rocAucVariance(rocAuc!, tested);
    total.averagePrecision += tested.positives * averagePrecision!;
  }
  const { positives } = total;
  if (positives < FEWEST_POSITIVES / 2) return undefined;
  return {
    rocAuc: total.rocAuc / positives,
    variance: total.variance / positives ** 2,
    averagePrecision: total.averagePrecision / positives,
  };
}

/** The sample with one column taken out. */
export const withoutColumn = (sample: ProbeSample, name: string): ProbeSample => ({
  ...sample,
  data: { ...sample.data, columns: sample.data.columns.filter((column) => column.name !== name) },
});
