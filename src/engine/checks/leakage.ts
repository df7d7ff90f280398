// Target leakage detection: finding a column that by itself almost gives the label.
import { warning, type Diagnostic } from '../../diagnostics/diagnostic';
import type { Classes } from '../dataset/labels';
import { crossTabulate, distinctIn, rowsIn } from './distribution';

/** The classes by name, with the position of the positive one. */
export interface NamedClasses extends Classes {
  readonly names: readonly string[];
  readonly positive: number;
}

/** A value with fewer rows than this can match their labels by chance. */
const MIN_ROWS = 3;
const MIN_FLAGGED = 8;
const FEW_VALUES = 20;

/** Warns if a column leaks the target, judging by `table`, which counts the rows of each class for each value. */
export function leakageByValue(column: string, table: number[][], classes: NamedClasses): Diagnostic | undefined {
  const byValue = table.filter((counts) => rowsIn(counts) > 0);
  return (
    checkCopiesLabel(column, byValue, classes) ??
    (byValue.length === 2 ? checkFlagsClass(column, byValue, classes) : undefined)
  );
}

/**
 * Warns if a numeric column leaks the target. It tests the values themselves if they are few, then whether a cell is
 * missing, then whether it differs from the median, and last whether the column is the label plus a little noise.
 */
export function leakageByNumber(
  column: string,
  values: Float64Array,
  sample: Float64Array,
  classes: NamedClasses,
): Diagnostic | undefined {
  const few = distinctIn(sample, FEW_VALUES + 1);
  if (few.length <= FEW_VALUES) {
    const leakage = leakageByValue(
      column,
      crossTabulate(values, classes, few.length + 1, (value) => few.indexOf(value) + 1),
      classes,
    );
    if (leakage) return leakage;
  }
  if (classes.classCount > 2) return undefined;
  const median = sample[sample.length >> 1];
  const { same, other, missing, explained } = countAroundMedian(values, median, classes.classOf);
  const join = (a: number[], b: number[]): number[] => [a[0] + b[0], a[1] + b[1]];
  return (
    leakageByValue(column, [missing, join(same, other)], classes) ??
    (rowsIn(same) > rowsIn(other) ? leakageByValue(column, [join(same, missing), other], classes) : undefined) ??
    (explained >= 0.95 ? warning('leak-noisy-label', { column }) : undefined)
  );
}

/**
 * Counts each class's cells that equal the median, differ from it or are missing. `explained` is the share of the
 * column's variance that the class explains.
 */
function countAroundMedian(values: Float64Array, median: number, classOf: Uint8Array) {
  const counts = new Int32Array(6);
  const sums = new Float64Array(2);
  let squares = 0;
  for (let row = 0; row < values.length; row++) {
    const offset = values[row] - median;
    if (Number.isNaN(offset)) counts[4 + classOf[row]]++;
    else {
      counts[(offset === 0 ? 0 : 2) + classOf[row]]++;
      sums[classOf[row]] += offset;
      squares += offset * offset;
    }
  }
  const [same, other, missing] = [0, 2, 4].map((at) => [counts[at], counts[at + 1]]);
  const sizes = [same[0] + other[0], same[1] + other[1]];
  const centring = (sums[0] + sums[1]) ** 2 / rowsIn(sizes);
  const between = sums[0] ** 2 / sizes[0] + sums[1] ** 2 / sizes[1] - centring;
  return { same, other, missing, explained: Math.min(...sizes) >= MIN_ROWS ? between / (squares - centring) : 0 };
}

/** Warns if predicting each value's commonest class gets nearly every row right. */
function checkCopiesLabel(
  column: string,
  byValue: number[][],
  { classCount, positive }: NamedClasses,
): Diagnostic | undefined {
  const totals = Array.from({ length: classCount }, (_, c) => byValue.reduce((total, counts) => total + counts[c], 0));
  const rows = rowsIn(totals);
  const commonest = totals.indexOf(Math.max(...totals));
  const [truePositives, predictedRows] = [totals.map(() => 0), totals.map(() => 0)];
  for (const counts of byValue) {
    const predicted = rowsIn(counts) < MIN_ROWS ? commonest : counts.indexOf(Math.max(...counts));
    truePositives[predicted] += counts[predicted];
    predictedRows[predicted] += rowsIn(counts);
  }
  const correct = rowsIn(truePositives);
  const f1 = (2 * truePositives[positive]) / (predictedRows[positive] + totals[positive]);
  // When the class is rare, a few errors in a copy of the label cost much F1, so a two-valued column has a lower bar.
  const isCopy =
    classCount > 2
      ? rows - correct <= 0.05 * (rows - totals[commonest])
      : correct >= 0.94 * rows && f1 >= (byValue.length === 2 && correct >= 0.97 * rows ? 0.75 : 0.9);
  if (!isCopy) return undefined;
  return warning('leak-copies-label', { column, rows: correct, total: rows });
}

/** Warns if the rarer of two values occurs almost only in positive rows, as a flag for one kind of failure does. */
function checkFlagsClass(
  column: string,
  byValue: number[][],
  { classCount, positive, names }: NamedClasses,
): Diagnostic | undefined {
  const [set, unset] = byValue.toSorted((a, b) => rowsIn(a) - rowsIn(b));
  const [flagged, hits] = [rowsIn(set), set[positive]];
  const positives = hits + unset[positive];
  const byChance = (positives / (flagged + rowsIn(unset))) ** hits;
  if (classCount > 2 || hits < Math.max(MIN_FLAGGED, 0.05 * positives) || hits < 0.98 * flagged || byChance > 1e-7) {
    return undefined;
  }
  return warning('leak-flags-class', { column, rows: hits, total: flagged, label: names[positive] });
}
