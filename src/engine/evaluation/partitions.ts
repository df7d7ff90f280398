import { InputError } from '../data/errors';
import { gather, type Column } from '../data/dataset';
import { shuffledUnits, tallyUnits, type RowUnits } from '../data/folds';
import type { Classes } from '../data/prepare/classes';
import type { Random } from '../data/random';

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
