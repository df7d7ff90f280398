// A column that carries most of the score. It may be honest, so the user is asked whether it is known beforehand.
import { note, type Diagnostic } from '../../diagnostics/diagnostic';
import { countClasses, oneVsRest, type Column, type Dataset } from '../dataset/dataset';
import { trainSetOf } from '../dataset/train-set';
import { gather, indices } from '../math/arrays';
import { Random } from '../math/random';
import { sortedSample } from '../math/sorting';
import { sum } from '../math/statistics';
import { stratifiedKFold, timeSeriesSplit } from '../validation/splitters';
import { crossTabulate } from './distribution';
import { probe, probedClass, sampleForProbe, withoutColumn } from './probe';

const FOLDS = 3;
/** Without the column, less than this share of the gain over guessing is left. */
const LEFT_WITHOUT = 0.5;
/** The fall in ROC AUC must be this many standard errors. */
const SURE = 3;
const BANDS = 16;

/** Scores a quick forest with and without the column that says most by itself. */
export async function findDominantColumn(data: Dataset, seed: number): Promise<Diagnostic | undefined> {
  const positive = probedClass(data);
  if (positive === undefined || data.columns.length < 2) return undefined;
  const sample = sampleForProbe(oneVsRest(data, positive), seed, data.groups);
  const rows = indices(sample.rows.length);
  const trainSet = trainSetOf(sample.data, rows, seed, data.groups && gather(data.groups, sample.rows));
  const splitter = data.times ? timeSeriesSplit([0.25, 0.5, 0.75]) : stratifiedKFold(FOLDS);
  const splits = splitter(trainSet, new Random(seed, 'dominance'));
  const strengths = sample.data.columns.map((column) => strengthOf(column, sample.data.labels));
  const column = sample.data.columns[strengths.indexOf(Math.max(...strengths))].name;
  const without = await probe(withoutColumn(sample, column), splits, seed);
  const { positives, negatives } = countClasses(sample.data.labels, rows);
  const guessing = positives / (positives + negatives * sample.negativeWeight);
  if (!without) return undefined;
  const carriesMost = (whole: number): boolean =>
    without.averagePrecision - guessing < LEFT_WITHOUT * (whole - guessing);
  // The second forest is not needed if even a perfect score would be too little.
  const whole = carriesMost(1) ? await probe(sample, splits, seed) : undefined;
  if (!whole) return undefined;
  if (
    !carriesMost(whole.averagePrecision) ||
    whole.rocAuc - without.rocAuc < SURE * Math.sqrt(whole.variance + without.variance)
  )
    return undefined;
  return note('dominant-column', { column, value: without.averagePrecision, baseline: whole.averagePrecision });
}

/** Pearson's chi-square of the labels against a column's categories or bands, less what chance alone would give. */
function strengthOf({ kind, values, levels }: Column, labels: Uint8Array): number {
  const sorted = sortedSample(values);
  const edges = Array.from(
    { length: BANDS - 1 },
    (_, band) => sorted[Math.floor(((band + 1) * sorted.length) / BANDS)],
  );
  const classes = { classOf: labels, classCount: 2 };
  const table =
    kind === 'categorical'
      ? crossTabulate(values, classes, levels.length + 1, (level) => level)
      : crossTabulate(values, classes, BANDS, (value) => edges.findLastIndex((edge) => value > edge) + 1);
  const share = sum(table.map(([, positives]) => positives)) / labels.length;
  return sum(
    table.map(([negatives, positives]) => {
      const rows = negatives + positives;
      return rows > 0 ? (positives - share * rows) ** 2 / (rows * share * (1 - share)) - 1 : 0;
    }),
  );
}
