// Recognising rows that another tool's SMOTE made. Such a row lies exactly between two others of its class.
import { rowsOfClass } from '../dataset/dataset';
import type { Classes } from '../dataset/labels';
import type { Executor } from '../executor';
import { gather, indices, ranges } from '../math/arrays';
import { pickPoints, type Points } from '../math/distances';
import { nearestNeighbours } from '../math/neighbours';
import { sortedSample } from '../math/sorting';
import { distinctIn } from './distribution';

/** In two columns, three points fall in line by chance far too often. */
const FEWEST_COLUMNS = 3;
/** A row between two others in these columns is so in all, and more would only slow the search. */
const MOST_COLUMNS = 8;
const NEIGHBOURS = 40;
const PROBES = 100;
/** A class counts as oversampled if this share of its rows is in line, and that is so many times the other class's share. */
const EVIDENCE = { share: 0.15, timesControl: 5, rows: 10 };
/** SMOTE is not used to leave a class smaller than this beside the largest. */
const SMALLEST_RATIO = 0.1;
/** Picking the rows out compares every pair, which takes up to about half a minute at this size. */
const MOST_ROWS = 60_000;
const ROWS_PER_TASK = 2000;
/** A point must be so many rounding errors from both ends in so many columns, or nearly equal rows would seem in line. */
interface Clearance {
  readonly errors: number;
  readonly columns: number;
  /** Whether a point that all but repeats an earlier one counts, as a very short step along a line does. */
  readonly nearCopies?: boolean;
}
const AS_EVIDENCE: Clearance = { errors: 8, columns: FEWEST_COLUMNS };
const ONCE_PROVED: Clearance = { errors: 2, columns: 1, nearCopies: true };

export interface Oversampling {
  readonly classIndex: number;
  /** The synthetic rows, unless there are too many to pick out. */
  readonly rows?: Int32Array;
}

/** One class's values in the continuous columns. */
interface Cloud {
  readonly points: Points;
  /** The same points in the space in which neighbours are sought. */
  readonly scaled: Points;
  /** For each column, how far rounding may have moved a value. */
  readonly errors: Float64Array;
}

/** @param columns The columns of numbers, with one value for each of the rows that `classes` covers. */
export async function findOversampling(
  columns: readonly Float64Array[],
  { classOf, classCount }: Classes,
  executor: Executor,
): Promise<Oversampling[]> {
  const continuous = columns.filter(isContinuous).slice(0, MOST_COLUMNS);
  if (continuous.length < FEWEST_COLUMNS) return [];
  const byClass = Array.from({ length: classCount }, (_, c) => rowsOfClass(classOf, indices(classOf.length), c));
  const [largestClass, second] = byClass.toSorted((a, b) => b.length - a.length);
  const found: Oversampling[] = [];
  for (const [classIndex, rows] of byClass.entries()) {
    // Oversampling never makes a class the largest, except by a tie.
    const isMajority = rows === largestClass && second.length < 0.95 * rows.length;
    if (isMajority || rows.length < SMALLEST_RATIO * largestClass.length) continue;
    const control = (rows === largestClass ? second : largestClass).subarray(0, rows.length);
    const standardise = await executor.run(spaceOfInterpolation, continuous, rows, control);
    if (standardise === undefined) continue;
    found.push({
      classIndex,
      rows: rows.length > MOST_ROWS ? undefined : await pickOut(continuous, rows, standardise, executor),
    });
  }
  return found;
}

/** As synthetic rows go, the real ones become each other's neighbours again, and the rows between those show. */
async function pickOut(
  columns: readonly Float64Array[],
  rows: Int32Array,
  standardise: boolean,
  executor: Executor,
): Promise<Int32Array> {
  const synthetic = new Set<number>();
  for (const clearance of [AS_EVIDENCE, ONCE_PROVED, ONCE_PROVED]) {
    const left = rows.filter((row) => !synthetic.has(row));
    const parts = ranges(left.length, ROWS_PER_TASK).map(({ start, end }) =>
      executor.run(interpolatedRows, columns, left, standardise, indices(end).slice(start), clearance),
    );
    for (const part of await Promise.all(parts)) for (const row of part) synthetic.add(row);
  }
  return Int32Array.from(synthetic);
}

/** Most of its values differ, and some are fractions. */
function isContinuous(values: Float64Array): boolean {
  const sample = sortedSample(values.subarray(0, 200));
  return (
    distinctIn(sample, 200).length > 0.3 * Math.min(200, values.length) &&
    sortedSample(values).some((value) => value % 1 !== 0)
  );
}

/**
 * SMOTE may have sought its neighbours among raw or among standardised values, so both are tried on a sample.
 * @returns Whether to standardise, or undefined if there is no firm evidence of SMOTE.
 */
export function spaceOfInterpolation(
  columns: readonly Float64Array[],
  rows: Int32Array,
  control: Int32Array,
): boolean | undefined {
  const probeCount = Math.min(PROBES, rows.length, control.length);
  const inLine = (among: Int32Array, standardise: boolean): number =>
    interpolatedRows(
      columns,
      among,
      standardise,
      indices(probeCount).map((i) => ((i + 0.5) * among.length) / probeCount),
    ).length;
  const [raw, standardised] = [inLine(rows, false), inLine(rows, true)];
  const [hits, standardise] = [Math.max(raw, standardised), standardised > raw];
  if (hits < Math.max(EVIDENCE.rows, EVIDENCE.share * probeCount)) return undefined;
  return hits >= EVIDENCE.timesControl * inLine(control, standardise) ? standardise : undefined;
}

/** Those of `rows` at the positions `probes` that lie between two of their neighbours among `rows`. */
export function interpolatedRows(
  columns: readonly Float64Array[],
  rows: Int32Array,
  standardise: boolean,
  probes: Int32Array,
  clearance = AS_EVIDENCE,
): Int32Array {
  const cloud = cloudOf(columns, rows, standardise);
  const { k, indices: near } = nearestNeighbours(pickPoints(cloud.scaled, probes), cloud.scaled, NEIGHBOURS, probes);
  const isInterpolated = (point: number, probe: number): boolean => {
    for (let a = probe * k; a < (probe + 1) * k; a++) {
      if (clearance.nearCopies && near[a] < point && isNearCopy(cloud, point, near[a])) return true;
      for (let b = probe * k; b < a; b++) if (liesBetween(cloud, point, near[a], near[b], clearance)) return true;
    }
    return false;
  };
  return gather(rows, probes.filter(isInterpolated));
}

function cloudOf(columns: readonly Float64Array[], rows: Int32Array, standardise: boolean): Cloud {
  const [count, width] = [rows.length, columns.length];
  const [values, scaled] = [new Float64Array(count * width), new Float64Array(count * width)];
  const errors = Float64Array.from(columns, (column, d) => {
    const own = gather(column, rows);
    const sample = sortedSample(own);
    const centre = sample[sample.length >> 1];
    const spread = sample[Math.floor(0.9 * sample.length)] - sample[Math.floor(0.1 * sample.length)];
    const scale = standardise && spread > 0 ? 1 / spread : 1;
    for (let i = 0; i < count; i++) {
      values[i * width + d] = own[i];
      scaled[i * width + d] = (own[i] - centre) * scale || 0;
    }
    return roundingError(sample);
  });
  return { points: { count, width, values }, scaled: { count, width, values: scaled }, errors };
}

/** Half a unit of the last decimal place, or the precision of a 32-bit float if that is coarser. */
function roundingError(sample: Float64Array): number {
  const floor = 2 ** -23 * Math.max(Math.abs(sample[0]), Math.abs(sample[sample.length - 1]), Number.MIN_VALUE);
  for (let scale = 1; 0.5 / scale > floor; scale *= 10) {
    if (sample.every((value) => Math.round(value * scale) / scale === value)) return 0.5 / scale;
  }
  return floor;
}

function isNearCopy({ points: { width, values }, errors }: Cloud, point: number, other: number): boolean {
  return errors.every(
    (error, d) => Math.abs(values[point * width + d] - values[other * width + d]) <= AS_EVIDENCE.errors * error,
  );
}

function liesBetween(
  { points: { width, values }, errors }: Cloud,
  point: number,
  from: number,
  to: number,
  clearance: Clearance,
): boolean {
  // Each column allows a range of steps along the line, and the point is on the line if those ranges overlap.
  let least = 0;
  let most = 1;
  let telling = 0;
  for (let d = 0; d < width; d++) {
    const length = values[to * width + d] - values[from * width + d];
    const along = values[point * width + d] - values[from * width + d];
    const slack = 2 * errors[d];
    if (length === 0 && Math.abs(along) <= slack) continue;
    const [first, second] = [(along - slack) / length, (along + slack) / length];
    least = Math.max(least, Math.min(first, second));
    most = Math.min(most, Math.max(first, second));
    if (!(least <= most)) return false;
    if (Math.min(Math.abs(along), Math.abs(length - along)) > clearance.errors * errors[d]) telling++;
  }
  return telling >= clearance.columns;
}
