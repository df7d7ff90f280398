// Naive Bayes, with Gaussian likelihoods for numbers and categorical ones for categories.
import * as v from 'valibot';
import { rowsOfClass, type Column } from '../dataset/dataset';
import {
  encoder,
  MAX_MAGNITUDE,
  slotOfCell,
  type CategoryFeature,
  type Encoding,
  type NumberFeature,
} from '../features/encoder';
import { boundedNumber } from '../math/bounded';
import { scoreOfLogOdds, type FitInput } from './learner';

/** Keeps the density finite in a column where all the rows learned from are equal. */
const MIN_VARIANCE = 1e-12;

export interface NaiveBayesOptions {
  /** The share of a column's overall variance that is added to each class's. */
  readonly smoothing: number;
}

const normal = v.object({ mean: boundedNumber, variance: v.pipe(boundedNumber, v.minValue(MIN_VARIANCE)) });
type Normal = v.InferOutput<typeof normal>;
/** What a column adds to the log-odds: by two normal densities of its scaled value, or by its category's slot. */
const term = v.nullable(v.union([v.object({ positive: normal, negative: normal }), v.array(boundedNumber)]));
type Term = v.InferOutput<typeof term>;

export const naiveBayesSchema = v.pipe(
  v.object({ kind: v.literal('naive-bayes'), encoding: encoder.schema, prior: boundedNumber, terms: v.array(term) }),
  v.check(({ encoding, terms }) => termsMatch(encoding, terms), 'The terms do not match the columns.'),
);
export type NaiveBayesModel = v.InferOutput<typeof naiveBayesSchema>;

function termsMatch({ features }: Encoding, terms: readonly Term[]): boolean {
  const matches = (term: Term, c: number): boolean =>
    features[c]?.kind !== 'category' || (Array.isArray(term) && term.length === features[c].pooledSlot + 1);
  return terms.length === features.length && terms.every(matches);
}

export function fitNaiveBayes({ data, rows, encoding }: FitInput, { smoothing }: NaiveBayesOptions): NaiveBayesModel {
  const positives = rowsOfClass(data.labels, rows, 1);
  const negatives = rowsOfClass(data.labels, rows, 0);
  const terms = encoding.features.map((feature, c): Term => {
    const { values } = data.columns[c];
    if (!feature) return null;
    if (feature.kind === 'category') {
      const negative = logShares(feature, values, negatives);
      return logShares(feature, values, positives).map((share, slot) => share - negative[slot]);
    }
    const [positive, negative, all] = [positives, negatives, rows].map((some) => fitNormal(feature, values, some));
    if (!positive || !negative || !all) return null;
    const widen = ({ mean, variance }: Normal): Normal => ({
      mean,
      variance: variance + smoothing * all.variance + MIN_VARIANCE,
    });
    return { positive: widen(positive), negative: widen(negative) };
  });
  return { kind: 'naive-bayes', encoding, prior: Math.log(positives.length / negatives.length), terms };
}

/** The log of each slot's share of the rows, with Laplace (add-one) smoothing. */
function logShares(feature: CategoryFeature, cells: Float64Array, rows: Int32Array): number[] {
  const counts = new Array<number>(feature.pooledSlot + 1).fill(1);
  for (let i = 0; i < rows.length; i++) counts[slotOfCell(feature, cells[rows[i]])]++;
  return counts.map((count) => Math.log(count / (rows.length + counts.length)));
}

/** A missing cell stays NaN. */
function scaled(cell: number, { offset, scale, low = -Infinity, high = Infinity }: NumberFeature): number {
  const value = ((cell < low ? low : cell > high ? high : cell) - offset) * scale;
  return Math.abs(value) > MAX_MAGNITUDE ? Math.sign(value) * MAX_MAGNITUDE : value;
}

function fitNormal(feature: NumberFeature, cells: Float64Array, rows: Int32Array): Normal | undefined {
  let count = 0;
  let sum = 0;
  let squares = 0;
  for (let i = 0; i < rows.length; i++) {
    const value = scaled(cells[rows[i]], feature);
    if (Number.isNaN(value)) continue;
    count++;
    sum += value;
    squares += value * value;
  }
  return count ? { mean: sum / count, variance: Math.max(0, squares / count - (sum / count) ** 2) } : undefined;
}

export function predictNaiveBayes(model: NaiveBayesModel, columns: readonly Column[], rows: Int32Array): Float64Array {
  const logOdds = new Float64Array(rows.length).fill(model.prior);
  model.encoding.features.forEach((feature, c) => {
    const term = model.terms[c];
    if (!feature || !term) return;
    const { values } = columns[c];
    if (feature.kind === 'number' && !Array.isArray(term)) addDensities(feature, term, values, rows, logOdds);
    if (feature.kind === 'category' && Array.isArray(term)) {
      for (let i = 0; i < rows.length; i++) logOdds[i] += term[slotOfCell(feature, values[rows[i]])];
    }
  });
  for (let i = 0; i < rows.length; i++) logOdds[i] = scoreOfLogOdds(logOdds[i]);
  return logOdds;
}

/** A missing cell is no evidence either way. */
function addDensities(
  feature: NumberFeature,
  { positive, negative }: { positive: Normal; negative: Normal },
  cells: Float64Array,
  rows: Int32Array,
  logOdds: Float64Array,
): void {
  const logPeakRatio = Math.log(negative.variance / positive.variance) / 2;
  const positiveHalfPrecision = 0.5 / positive.variance;
  const negativeHalfPrecision = 0.5 / negative.variance;
  for (let i = 0; i < rows.length; i++) {
    const value = scaled(cells[rows[i]], feature);
    if (Number.isNaN(value)) continue;
    const fromPositive = value - positive.mean;
    const fromNegative = value - negative.mean;
    logOdds[i] +=
      logPeakRatio +
      negativeHalfPrecision * fromNegative * fromNegative -
      positiveHalfPrecision * fromPositive * fromPositive;
  }
}
