import { gather, indices } from './dataset';
import type { Classes } from './prepare/classes';
import type { Random } from './random';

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
