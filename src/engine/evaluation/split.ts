import { tallyUnits, type RowUnits } from '../data/folds';
import type { Classes } from '../data/prepare/classes';

/** One division of the rows into training and test rows. The splits of a repeat share one `partOf`. */
export interface Split {
  readonly repeat: number;
  /** The part that is tested on. */
  readonly fold: number;
  readonly partOf: Uint8Array;
  /** Train on the earlier parts only, not on all the others. */
  readonly pastOnly?: boolean;
}

export function rowsOfSplit({ fold, partOf, pastOnly }: Split): { train: Int32Array; test: Int32Array } {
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
  { fold, partOf, pastOnly }: Split,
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
