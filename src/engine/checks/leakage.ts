// Target leakage: a column that by itself all but states a class. Every kind of column offers rules that pick out some
// rows, such as a cut-off, a category or being blank, and one test judges every rule for every class.
import { note, warning, type Diagnostic } from '../../diagnostics/diagnostic';
import type { Column } from '../dataset/dataset';
import type { Classes } from '../dataset/labels';
import { gather } from '../math/arrays';
import { sortedNumbers, sortedSample } from '../math/sorting';
import { sum } from '../math/statistics';
import { crossTabulate, distinctIn } from './distribution';

/** The classes by name. */
export interface NamedClasses extends Classes {
  readonly names: readonly string[];
}

/** A rule stands for the label if it reaches this F1 and accuracy. A searched cut-off fits more easily, so it needs more. */
const AS_LABEL = { f1: 0.8, cutOffF1: 0.95, accuracy: 0.95 };
/** One value marks a class if it covers this share of the class, and is this many times rarer in the other rows. */
const AS_MARK = { coverage: 0.05, likelihoodRatio: 500, rows: 8 };
/** The most chance that any rule of a useless column does so well. */
const BY_CHANCE = 1e-6;
/** A value in fewer rows than this agrees with their labels by chance. */
const MIN_ROWS = 3;
const FEW_VALUES = 20;
const SAMPLE_PER_CLASS = 500;

/** The rows that a rule picks out, and how many of those are in the class being judged. */
interface Picked {
  readonly rows: number;
  readonly hits: number;
}

/** The rarer side of one class against the rest. Agreeing with the commoner side is no feat. */
interface Side {
  readonly label: string;
  /** Whether the side is all the other classes. */
  readonly others: boolean;
  readonly isIn: (c: number) => boolean;
  readonly size: number;
  readonly total: number;
}

/** Some rows with the same kind of value, counted by class. */
interface ValueGroup {
  readonly counts: readonly number[];
  readonly description: Diagnostic;
}

/** Finds the evidence that a column leaks the target. It is made once for a table, and called for each column. */
export function leakageTest(classes: NamedClasses): (column: Column, sample: Float64Array) => Diagnostic | undefined {
  const { classOf, classCount, names } = classes;
  const rowsByClass = names.map((): number[] => []);
  for (let row = 0; row < classOf.length; row++) rowsByClass[classOf[row]].push(row);
  const total = classOf.length;
  const sides = (classCount > 2 ? [...names.keys()] : [Number(rowsByClass[1].length <= total / 2)]).map((c): Side => {
    const rarer = rowsByClass[c].length <= total / 2;
    return {
      label: names[c],
      others: !rarer,
      isIn: (other) => (other === c) === rarer,
      size: rarer ? rowsByClass[c].length : total - rowsByClass[c].length,
      total,
    };
  });
  sides.sort((a, b) => Number(a.others) - Number(b.others));
  const sampled = rowsByClass.map((rows) => {
    const count = Math.min(rows.length, SAMPLE_PER_CLASS);
    return {
      rows: Int32Array.from({ length: count }, (_, i) => rows[Math.floor((i * rows.length) / count)]),
      weight: rows.length / count,
    };
  });

  return (column, sample) => {
    const groups = valueGroups(column, sample, classes);
    const ordered =
      column.kind === 'categorical'
        ? []
        : sampled.map(({ rows, weight }) => ({ values: sortedSample(gather(column.values, rows)), weight }));
    for (const side of sides) {
      const found =
        byValues(column.name, groups, side) ??
        (ordered.length > 0 ? byCutOff(column, ordered, classOf, side) : undefined);
      if (found) return found;
    }
    return undefined;
  };
}

/** Each category or, with few different numbers, each number. Other numbers are the usual one or not. Blanks come last. */
function valueGroups({ kind, values, levels }: Column, sample: Float64Array, classes: Classes): ValueGroup[] {
  const is = (cell: string | number): Diagnostic => note('value-is', { cell: String(cell) });
  const few = distinctIn(sample, FEW_VALUES + 1);
  const usual = sample[sample.length >> 1];
  const [descriptions, groupOf]: [Diagnostic[], (value: number) => number] =
    kind === 'categorical'
      ? [levels.map(is), (level) => level]
      : few.length <= FEW_VALUES
        ? [[note('value-is-not', { cell: few.join(', ') }), ...few.map(is)], (value) => few.indexOf(value) + 1]
        : [[is(usual), note('value-is-not', { cell: String(usual) })], (value) => Number(value !== usual)];
  const table = crossTabulate(values, classes, descriptions.length, groupOf);
  return table.map((counts, group) => ({ counts, description: descriptions[group] ?? note('value-blank') }));
}

function byValues(column: string, groups: readonly ValueGroup[], side: Side): Diagnostic | undefined {
  const { label, others, size, total } = side;
  const picks = groups.map(({ counts }): Picked => ({
    rows: sum(counts),
    hits: sum(counts.filter((_, c) => side.isIn(c))),
  }));
  const mostlyHits = picks.filter(({ rows, hits }) => rows >= MIN_ROWS && 2 * hits > rows);
  const together = { rows: sum(mostlyHits.map(({ rows }) => rows)), hits: sum(mostlyHits.map(({ hits }) => hits)) };
  if (
    standsForLabel(together, side, AS_LABEL.f1) &&
    isBeyondChance(together, side, Math.min(2 ** 30, groups.length ** mostlyHits.length))
  ) {
    return warning('leak-is-label', { column, label, rows: rowsRight(together, side), total });
  }
  const blank = picks[picks.length - 1];
  const rules = [
    ...picks.map((picked, group) => ({ picked, cause: groups[group].description })),
    { picked: { rows: total - blank.rows, hits: size - blank.hits }, cause: note('value-filled') },
  ];
  const mark = rules.find(({ picked }) => marksClass(picked, side) && isBeyondChance(picked, side, rules.length));
  return (
    mark &&
    warning('leak-one-value', {
      column,
      label,
      others,
      rows: mark.picked.hits,
      total: mark.picked.rows,
      cause: mark.cause,
    })
  );
}

/**
 * A cut-off counts only if it stands for the whole label, since the far tail of any honest strong column is pure.
 * It is sought in a sample of each class and then counted on all rows.
 */
function byCutOff(
  { name: column, values }: Column,
  byClass: readonly { values: Float64Array; weight: number }[],
  classOf: Uint8Array,
  side: Side,
): Diagnostic | undefined {
  const own = sortedNumbers(
    Float64Array.from(byClass.flatMap((sample, c) => (side.isIn(c) ? [...sample.values] : []))),
  );
  // A rule that misses more than a tenth of the class cannot pass, so only the ends of the class's values are tried.
  const cutOffs = [0, 0.01, 0.02, 0.04, 0.07].flatMap((share) => {
    const skipped = Math.floor(share * own.length);
    return [
      { sign: 1, at: own[skipped] },
      { sign: -1, at: own[own.length - 1 - skipped] },
    ];
  });
  const estimates = cutOffs.map(({ sign, at }) => {
    const beyond = byClass.map((sample) => sample.weight * countBeyond(sample.values, sign, at));
    return f1Of({ rows: sum(beyond), hits: sum(beyond.filter((_, c) => side.isIn(c))) }, side);
  });
  // One sampled row of a large class can stand for many, so the estimate only rules out what is clearly hopeless.
  if (!(Math.max(...estimates) >= 0.5)) return undefined;
  const picks = cutOffs
    .filter((_, i) => estimates[i] >= 0.5)
    .map(({ sign, at }) => {
      let [rows, hits] = [0, 0];
      for (let row = 0; row < values.length; row++) {
        if (!(sign * values[row] >= sign * at)) continue;
        rows++;
        if (side.isIn(classOf[row])) hits++;
      }
      return { rows, hits };
    });
  const best = picks.reduce((a, b) => (f1Of(b, side) > f1Of(a, side) ? b : a));
  if (!standsForLabel(best, side, AS_LABEL.cutOffF1) || !isBeyondChance(best, side, cutOffs.length)) return undefined;
  return warning('leak-cut-off', { column, label: side.label, rows: rowsRight(best, side), total: side.total });
}

function countBeyond(values: Float64Array, sign: number, at: number): number {
  let count = 0;
  for (let i = 0; i < values.length; i++) count += +(sign * values[i] >= sign * at);
  return count;
}

const f1Of = ({ rows, hits }: Picked, { size }: Side): number => (2 * hits) / (rows + size);
const rowsRight = ({ rows, hits }: Picked, { size, total }: Side): number => total - (rows - hits) - (size - hits);

function standsForLabel(picked: Picked, side: Side, f1: number): boolean {
  return f1Of(picked, side) >= f1 && rowsRight(picked, side) >= AS_LABEL.accuracy * side.total;
}

function marksClass({ rows, hits }: Picked, { size, total }: Side): boolean {
  const covers = hits >= Math.max(AS_MARK.rows, AS_MARK.coverage * size);
  return covers && hits >= 0.98 * rows && hits / size >= (AS_MARK.likelihoodRatio * (rows - hits)) / (total - size);
}

/** The Chernoff bound on the binomial tail, times the number of rules that could have been picked. */
function isBeyondChance({ rows, hits }: Picked, { size, total }: Side, rules: number): boolean {
  const term = (count: number, share: number): number => (count > 0 ? count * Math.log(count / (rows * share)) : 0);
  return term(hits, size / total) + term(rows - hits, 1 - size / total) >= Math.log(rules / BY_CHANCE);
}
