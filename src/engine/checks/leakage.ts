// Target leakage: a column that by itself all but states the label.
import { warning, type Diagnostic } from '../../diagnostics/diagnostic';
import type { Classes } from '../dataset/labels';
import { crossTabulate, distinctIn, rowsIn } from './distribution';

/** The classes by name, with the position of the positive one. */
export interface NamedClasses extends Classes {
  readonly names: readonly string[];
  readonly positive: number;
}

/** A value that stands in fewer rows agrees with their labels by chance. */
const MIN_ROWS = 3;
const MIN_FLAGGED = 8;
const FEW_VALUES = 20;

/** Why a column with the given rows per value and class seems to give the target away. */
export function leakageByValue(column: string, table: number[][], classes: NamedClasses): Diagnostic | undefined {
  const groups = table.filter((counts) => rowsIn(counts) > 0);
  return asCopy(column, groups, classes) ?? (groups.length === 2 ? asFlag(column, groups, classes) : undefined);
}

/** The same for numbers: by their values if few, then as set or not set, then as the label plus a little noise. */
export function leakageByNumber(
  column: string,
  values: Float64Array,
  sample: Float64Array,
  classes: NamedClasses,
): Diagnostic | undefined {
  const few = distinctIn(sample, FEW_VALUES + 1);
  if (few.length <= FEW_VALUES) {
    const byValue = leakageByValue(
      column,
      crossTabulate(values, classes, few.length + 1, (value) => few.indexOf(value) + 1),
      classes,
    );
    if (byValue) return byValue;
  }
  if (classes.classCount > 2) return undefined;
  const usual = sample[sample.length >> 1];
  const { same, other, missing, explained } = summarise(values, usual, classes.classOf);
  const join = (a: number[], b: number[]): number[] => [a[0] + b[0], a[1] + b[1]];
  return (
    leakageByValue(column, [missing, join(same, other)], classes) ??
    (rowsIn(same) > rowsIn(other) ? leakageByValue(column, [join(same, missing), other], classes) : undefined) ??
    (explained >= 0.95 ? warning('leak-noisy-label', { column }) : undefined)
  );
}

/** Rows per class with the usual value, another or none; and the share of the variance that lies between the classes. */
function summarise(values: Float64Array, usual: number, classOf: Uint8Array) {
  const counts = new Int32Array(6);
  const sums = new Float64Array(2);
  let squares = 0;
  for (let row = 0; row < values.length; row++) {
    const offset = values[row] - usual;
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

/** Taking each value to mean its commonest class gets nearly every class right. */
function asCopy(column: string, groups: number[][], { classCount, positive }: NamedClasses): Diagnostic | undefined {
  const totals = Array.from({ length: classCount }, (_, c) => groups.reduce((total, counts) => total + counts[c], 0));
  const rows = rowsIn(totals);
  const commonest = totals.indexOf(Math.max(...totals));
  const [found, claimed] = [totals.map(() => 0), totals.map(() => 0)];
  for (const counts of groups) {
    const meant = rowsIn(counts) < MIN_ROWS ? commonest : counts.indexOf(Math.max(...counts));
    found[meant] += counts[meant];
    claimed[meant] += rowsIn(counts);
  }
  const right = rowsIn(found);
  const f1 = (2 * found[positive]) / (claimed[positive] + totals[positive]);
  // A few slips in a copy of a rare label are many false alarms, so a two-valued column is allowed more.
  const isCopy =
    classCount > 2
      ? rows - right <= 0.05 * (rows - totals[commonest])
      : right >= 0.94 * rows && f1 >= (groups.length === 2 && right >= 0.97 * rows ? 0.75 : 0.9);
  if (!isCopy) return undefined;
  return warning('leak-copies-label', { column, rows: right, total: rows });
}

/** One of two values stands only in rare rows, as a flag for a kind of failure does. */
function asFlag(
  column: string,
  groups: number[][],
  { classCount, positive, names }: NamedClasses,
): Diagnostic | undefined {
  const [set, unset] = groups.toSorted((a, b) => rowsIn(a) - rowsIn(b));
  const [flagged, hits] = [rowsIn(set), set[positive]];
  const positives = hits + unset[positive];
  const byChance = (positives / (flagged + rowsIn(unset))) ** hits;
  if (classCount > 2 || hits < Math.max(MIN_FLAGGED, 0.05 * positives) || hits < 0.98 * flagged || byChance > 1e-7) {
    return undefined;
  }
  return warning('leak-flags-class', { column, rows: hits, total: flagged, label: names[positive] });
}
