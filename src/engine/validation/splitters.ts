import { InputError } from '../../diagnostics/errors';
import { gather, indices, type Column } from '../dataset/dataset';
import type { Classes } from '../dataset/labels';
import type { Random } from '../math/random';

/** One division of the rows into training and test rows. The splits of a repeat share one `partOf`. */
export interface TrainTestSplit {
  readonly repeat: number;
  /** The part that is tested on. */
  readonly fold: number;
  readonly partOf: Uint8Array;
  /** Train on the earlier parts only, not on all the others. */
  readonly pastOnly?: boolean;
}

export function rowsOfSplit({ fold, partOf, pastOnly }: TrainTestSplit): { train: Int32Array; test: Int32Array } {
  return {
    train: rowsWhere(partOf, (part) => (pastOnly ? part < fold : part !== fold)),
    test: rowsWhere(partOf, (part) => part === fold),
  };
}

function rowsWhere(partOf: Uint8Array, wanted: (part: number) => boolean): Int32Array {
  const isWanted = Uint8Array.from({ length: 256 }, (_, part) => Number(wanted(part)));
  let count = 0;
  for (let row = 0; row < partOf.length; row++) count += isWanted[partOf[row]];
  const rows = new Int32Array(count);
  for (let row = 0, i = 0; i < count; row++) if (isWanted[partOf[row]]) rows[i++] = row;
  return rows;
}

/** The rows of each class on either side of a split. */
export function classesOfSplit(
  { fold, partOf, pastOnly }: TrainTestSplit,
  { classOf, classCount }: Classes,
): { train: number[]; test: number[] } {
  const train = new Int32Array(classCount);
  const test = new Int32Array(classCount);
  for (let row = 0; row < partOf.length; row++) {
    if (partOf[row] === fold) test[classOf[row]]++;
    else if (!pastOnly || partOf[row] < fold) train[classOf[row]]++;
  }
  return { train: [...train], test: [...test] };
}

/** The number of units that hold a row of each class. */
export function unitsPerClass(classes: Classes, units: RowUnits): number[] {
  const { inUnit } = tallyUnits(classes, units);
  const counts = new Int32Array(classes.classCount);
  for (let cell = 0; cell < inUnit.length; cell++) if (inUnit[cell] > 0) counts[cell % counts.length]++;
  return [...counts];
}

/** Rows that must not be parted share a unit. */
export interface RowUnits {
  /** The unit of each row, below `unitCount`. */
  readonly unitOf: Int32Array;
  readonly unitCount: number;
}

interface UnitTally {
  readonly classSize: Int32Array;
  readonly unitSize: Int32Array;
  /** The rows of class `c` in a unit are at `unit * classCount + c`. */
  readonly inUnit: Int32Array;
}

export function tallyUnits({ classOf, classCount }: Classes, { unitOf, unitCount }: RowUnits): UnitTally {
  const classSize = new Int32Array(classCount);
  const unitSize = new Int32Array(unitCount);
  const inUnit = new Int32Array(unitCount * classCount);
  for (let row = 0; row < unitOf.length; row++) {
    classSize[classOf[row]]++;
    unitSize[unitOf[row]]++;
    inUnit[unitOf[row] * classCount + classOf[row]]++;
  }
  return { classSize, unitSize, inUnit };
}

/** The units in random order. Those of several rows are dealt first, so that single rows can even out what they leave. */
export function shuffledUnits({ unitSize }: UnitTally, random: Random): { large: Int32Array; single: Int32Array } {
  const shuffled = random.shuffled(indices(unitSize.length));
  const large: number[] = [];
  let singles = 0;
  for (let i = 0; i < shuffled.length; i++) {
    const unit = shuffled[i];
    if (unitSize[unit] === 1) shuffled[singles++] = unit;
    else if (unitSize[unit] > 1) large.push(unit);
  }
  return { large: new Int32Array(large), single: shuffled.subarray(0, singles) };
}

/**
 * Deals units into folds, each unit whole, keeping every class's count near-equal across the folds.
 * @returns The fold of each row.
 */
export function stratifiedFolds(classes: Classes, units: RowUnits, foldCount: number, random: Random): Int32Array {
  const tally = tallyUnits(classes, units);
  const { unitSize } = tally;
  const { large, single } = shuffledUnits(tally, random);
  const folds: Folds = {
    ofUnit: new Int32Array(units.unitCount),
    sizes: new Int32Array(foldCount),
    inFold: new Int32Array(foldCount * classes.classCount),
  };
  large.sort((a, b) => unitSize[b] - unitSize[a]);
  deal(large, tally, folds);
  deal(single, tally, folds);
  return gather(folds.ofUnit, units.unitOf);
}

interface Folds {
  readonly ofUnit: Int32Array;
  readonly sizes: Int32Array;
  /** The rows of class `c` in a fold are at `fold * classCount + c`. */
  readonly inFold: Int32Array;
}

/** Each unit goes where its classes are least crowded or, in a tie, to the smaller fold. */
function deal(units: Int32Array, { classSize, unitSize, inUnit }: UnitTally, { ofUnit, sizes, inFold }: Folds): void {
  const classCount = classSize.length;
  for (let i = 0; i < units.length; i++) {
    const unit = units[i];
    let best = 0;
    let leastCrowding = Infinity;
    for (let fold = 0; fold < sizes.length; fold++) {
      let crowding = 0;
      for (let c = 0; c < classCount; c++) {
        const arriving = inUnit[unit * classCount + c];
        if (arriving > 0) crowding += (arriving * inFold[fold * classCount + c]) / (classSize[c] * classSize[c]);
      }
      if (crowding < leastCrowding || (crowding === leastCrowding && sizes[fold] < sizes[best])) {
        leastCrowding = crowding;
        best = fold;
      }
    }
    ofUnit[unit] = best;
    sizes[best] += unitSize[unit];
    for (let c = 0; c < classCount; c++) inFold[best * classCount + c] += inUnit[unit * classCount + c];
  }
}

/** The positions outside and inside one fold. */
export function sidesOf(foldOf: Int32Array, fold: number): { kept: Int32Array; heldOut: Int32Array } {
  const sides = new Int32Array(foldOf.length);
  let kept = 0;
  for (let position = 0; position < foldOf.length; position++) {
    sides[foldOf[position] === fold ? sides.length - 1 - position + kept : kept++] = position;
  }
  return { kept: sides.subarray(0, kept), heldOut: sides.subarray(kept).reverse() };
}

const MOST_FOLDS = 100;

/** Part 1 gets `share` of each class, in whole units, and neither part is left without a class if that can be helped. */
export function holdOutParts(classes: Classes, units: RowUnits, share: number, random: Random): Uint8Array {
  const { classCount } = classes;
  const tally = tallyUnits(classes, units);
  const { classSize, inUnit } = tally;
  const testQuota = classSize.map((size) => Math.min(size - 1, Math.max(1, Math.round(share * size))));
  const quotas = [classSize.map((size, c) => size - testQuota[c]), testQuota];
  const held = [new Int32Array(classCount), new Int32Array(classCount)];
  const fullness = (part: number, unit: number): number => {
    let total = 0;
    for (let c = 0; c < classCount; c++) {
      const arriving = inUnit[unit * classCount + c];
      if (arriving === 0) continue;
      const filled = held[part][c] > 0 || quotas[part][c] === 0 ? (held[part][c] + arriving / 2) / quotas[part][c] : 0;
      total += (filled * arriving) / classSize[c];
    }
    return total;
  };
  const partOfUnit = new Uint8Array(units.unitCount);
  const place = (unit: number): void => {
    const part = fullness(1, unit) < fullness(0, unit) ? 1 : 0;
    partOfUnit[unit] = part;
    for (let c = 0; c < classCount; c++) held[part][c] += inUnit[unit * classCount + c];
  };
  const { large, single } = shuffledUnits(tally, random);
  large.forEach(place);
  single.forEach(place);
  return gather(partOfUnit, units.unitOf);
}

/** Cuts time into periods near the given shares of the rows. Rows of one moment are never parted, so cuts may merge. */
export function timeParts(times: Float64Array, shares: readonly number[]): { partOf: Uint8Array; parts: number } {
  const sorted = times.slice().sort();
  const cutNear = (share: number): number | undefined => {
    const wanted = Math.min(sorted.length - 1, Math.round(share * sorted.length));
    const start = sorted.indexOf(sorted[wanted]);
    const end = sorted.lastIndexOf(sorted[wanted]) + 1;
    return start > 0 && (end === sorted.length || wanted - start <= end - wanted) ? sorted[start] : sorted[end];
  };
  const starts = [...new Set(shares.map(cutNear))].filter((start) => start !== undefined);
  const partOf = new Uint8Array(times.length);
  for (const start of starts) for (let row = 0; row < times.length; row++) if (times[row] >= start) partOf[row]++;
  return { partOf, parts: starts.length + 1 };
}

/** One part for each value of a fold column, in the order of the values. */
export function givenParts({ name, values, levels }: Column): { partOf: Uint8Array; parts: number } {
  const distinct = new Set<number>();
  for (let row = 0; row < values.length && distinct.size <= MOST_FOLDS; row++) distinct.add(values[row]);
  if (distinct.size < 2) throw new InputError(`The fold column "${name}" has only one value. It needs two or more.`);
  if (distinct.size > MOST_FOLDS) {
    throw new InputError(
      `The fold column "${name}" has more than ${MOST_FOLDS} values. To keep each value's rows together, make it the group column.`,
    );
  }
  // Shorter names first, so that fold 2 comes before fold 10.
  const byName = (a: string, b: string): number => a.length - b.length || (a < b ? -1 : 1);
  const ordered = [...distinct].sort((a, b) => (levels.length > 0 ? byName(levels[a], levels[b]) : a - b));
  const partOfValue = new Map(ordered.map((value, part) => [value, part]));
  const partOf = new Uint8Array(values.length);
  for (let row = 0; row < values.length; row++) partOf[row] = partOfValue.get(values[row]) ?? 0;
  return { partOf, parts: distinct.size };
}
