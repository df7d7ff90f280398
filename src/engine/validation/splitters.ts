// Splitters, which divide rows into training and test rows. The outer and the inner folds both come from here.
// In scikit-learn they are StratifiedGroupKFold, GroupShuffleSplit, TimeSeriesSplit and PredefinedSplit.
import { classCountOf } from '../dataset/dataset';
import type { Groups, Subset } from '../dataset/train-set';
import { gather, indices } from '../math/arrays';
import type { Random } from '../math/random';

/** One division of a subset's rows. The splits of a splitter share one `partOf`, so many splits take little memory. */
export interface TrainTestSplit {
  /** The part that each row is in, by its position in the subset. */
  readonly partOf: Uint8Array;
  /** The part that is tested on. */
  readonly fold: number;
  /** Whether only the earlier parts are trained on, rather than all the others. */
  readonly pastOnly?: boolean;
}

/** A part that comes after every other, and so is neither trained on nor tested under `pastOnly`. */
const UNUSED = 255;

export type Splitter = (subset: Subset, random: Random) => TrainTestSplit[];

/** The positions on either side of a split, in rising order. */
export function sidesOf({ fold, partOf, pastOnly }: TrainTestSplit): { train: Int32Array; test: Int32Array } {
  return {
    train: positionsWhere(partOf, (part) => (pastOnly ? part < fold : part !== fold)),
    test: positionsWhere(partOf, (part) => part === fold),
  };
}

function positionsWhere(partOf: Uint8Array, wanted: (part: number) => boolean): Int32Array {
  const isWanted = Uint8Array.from({ length: 256 }, (_, part) => Number(wanted(part)));
  let count = 0;
  for (let i = 0; i < partOf.length; i++) count += isWanted[partOf[i]];
  const positions = new Int32Array(count);
  for (let i = 0, filled = 0; filled < count; i++) if (isWanted[partOf[i]]) positions[filled++] = i;
  return positions;
}

interface GroupCounts {
  readonly classSize: Int32Array;
  readonly groupSize: Int32Array;
  /** The number of rows of class `c` in a group is at `group * classSize.length + c`. */
  readonly inGroup: Int32Array;
}

export function countByGroup({ data, rows, groups }: Subset): GroupCounts {
  const { labels } = data;
  const classCount = classCountOf(data);
  const classSize = new Int32Array(classCount);
  const groupSize = new Int32Array(groups.count);
  const inGroup = new Int32Array(groups.count * classCount);
  for (let i = 0; i < rows.length; i++) {
    classSize[labels[rows[i]]]++;
    groupSize[groups.of[i]]++;
    inGroup[groups.of[i] * classCount + labels[rows[i]]]++;
  }
  return { classSize, groupSize, inGroup };
}

/** Groups of several rows are assigned before single rows, which can then even out whatever imbalance is left. */
function shuffledGroups({ groupSize }: GroupCounts, random: Random): { large: Int32Array; single: Int32Array } {
  const shuffled = random.shuffled(indices(groupSize.length));
  const large: number[] = [];
  let singles = 0;
  for (let i = 0; i < shuffled.length; i++) {
    const group = shuffled[i];
    if (groupSize[group] === 1) shuffled[singles++] = group;
    else if (groupSize[group] > 1) large.push(group);
  }
  return { large: new Int32Array(large), single: shuffled.subarray(0, singles) };
}

/** Assigns whole groups to folds, and keeps every class's count nearly equal across the folds. */
export function stratifiedKFold(foldCount: number): Splitter {
  return (subset, random) => {
    const counts = countByGroup(subset);
    const { groupSize, classSize } = counts;
    const { large, single } = shuffledGroups(counts, random);
    const folds = {
      ofGroup: new Uint8Array(groupSize.length),
      sizes: new Int32Array(foldCount),
      inFold: new Int32Array(foldCount * classSize.length),
    };
    large.sort((a, b) => groupSize[b] - groupSize[a]);
    assignToFolds(large, counts, folds);
    assignToFolds(single, counts, folds);
    const partOf = gather(folds.ofGroup, subset.groups.of);
    return Array.from({ length: foldCount }, (_, fold) => ({ fold, partOf }));
  };
}

/** Each group goes to the fold that has the least of its classes so far. In a tie it goes to the smaller fold. */
function assignToFolds(
  groups: Int32Array,
  { classSize, groupSize, inGroup }: GroupCounts,
  { ofGroup, sizes, inFold }: { ofGroup: Uint8Array; sizes: Int32Array; inFold: Int32Array },
): void {
  const classCount = classSize.length;
  for (let i = 0; i < groups.length; i++) {
    const group = groups[i];
    let best = 0;
    let leastCrowding = Infinity;
    for (let fold = 0; fold < sizes.length; fold++) {
      let crowding = 0;
      for (let c = 0; c < classCount; c++) {
        const arriving = inGroup[group * classCount + c];
        if (arriving > 0) crowding += (arriving * inFold[fold * classCount + c]) / (classSize[c] * classSize[c]);
      }
      if (crowding < leastCrowding || (crowding === leastCrowding && sizes[fold] < sizes[best])) {
        leastCrowding = crowding;
        best = fold;
      }
    }
    ofGroup[group] = best;
    sizes[best] += groupSize[group];
    for (let c = 0; c < classCount; c++) inFold[best * classCount + c] += inGroup[group * classCount + c];
  }
}

/** Tests on `share` of each class, in whole groups. Neither side is left without a class if that can be helped. */
export function stratifiedHoldout(share: number): Splitter {
  return (subset, random) => {
    const counts = countByGroup(subset);
    const { classSize, inGroup } = counts;
    const classCount = classSize.length;
    const testQuota = classSize.map((size) => Math.min(size - 1, Math.max(1, Math.round(share * size))));
    const quotas = [classSize.map((size, c) => size - testQuota[c]), testQuota];
    const held = [new Int32Array(classCount), new Int32Array(classCount)];
    const fullness = (part: number, group: number): number => {
      let total = 0;
      for (let c = 0; c < classCount; c++) {
        const arriving = inGroup[group * classCount + c];
        if (arriving === 0) continue;
        const filled =
          held[part][c] > 0 || quotas[part][c] === 0 ? (held[part][c] + arriving / 2) / quotas[part][c] : 0;
        total += (filled * arriving) / classSize[c];
      }
      return total;
    };
    const partOfGroup = new Uint8Array(subset.groups.count);
    const place = (group: number): void => {
      const part = fullness(1, group) < fullness(0, group) ? 1 : 0;
      partOfGroup[group] = part;
      for (let c = 0; c < classCount; c++) held[part][c] += inGroup[group * classCount + c];
    };
    const { large, single } = shuffledGroups(counts, random);
    large.forEach(place);
    single.forEach(place);
    return [{ fold: 1, partOf: gather(partOfGroup, subset.groups.of) }];
  };
}

/**
 * Cuts time near the given shares of the rows, and tests each later period after training on all before it.
 * Rows with the same time stay together, so there can be fewer periods than cuts.
 */
export function timeSeriesSplit(shares: readonly number[]): Splitter {
  return ({ data, rows, groups }, random) => {
    const times = gather(data.times!, rows);
    const sorted = times.slice().sort();
    const cutNear = (share: number): number | undefined => {
      const wanted = Math.min(sorted.length - 1, Math.round(share * sorted.length));
      const start = sorted.indexOf(sorted[wanted]);
      const end = sorted.lastIndexOf(sorted[wanted]) + 1;
      return start > 0 && (end === sorted.length || wanted - start <= end - wanted) ? sorted[start] : sorted[end];
    };
    const starts = [...new Set(shares.map(cutNear))].filter((start) => start !== undefined);
    const partOf = new Uint8Array(times.length);
    for (const start of starts) for (let i = 0; i < times.length; i++) if (times[i] >= start) partOf[i]++;
    const splits = starts.map((start, period) =>
      withGap({ fold: period + 1, partOf, pastOnly: true }, times, start, data.labelDelay),
    );
    return data.groups ? splits.map((split) => withGroupsApart(split, groups, random)) : splits;
  };
}

/** Leaves out the training rows whose labels would not yet be known at `start`, when the test period begins. */
export function withGap(split: TrainTestSplit, times: Float64Array, start: number, delay?: number): TrainTestSplit {
  if (delay === undefined) return split;
  const partOf = split.partOf.map((part, i) => (part < split.fold && times[i] > start - delay ? UNUSED : part));
  return { ...split, partOf, pastOnly: true };
}

/**
 * A group with rows both before and in the test period is dealt to one side, and its rows on the other side go unused.
 * Giving all such groups to either side would leave the other empty where every group recurs.
 */
function withGroupsApart(
  { partOf: periods, fold }: TrainTestSplit,
  { of, count }: Groups,
  random: Random,
): TrainTestSplit {
  const [inPast, inTest] = [new Uint8Array(count), new Uint8Array(count)];
  periods.forEach((period, i) => period <= fold && ((period < fold ? inPast : inTest)[of[i]] = 1));
  const recurring = random.shuffled(indices(count).filter((group) => inPast[group] && inTest[group]));
  recurring.forEach((group, i) => ((i % 2 === 0 ? inTest : inPast)[group] = 0));
  const partOf = periods.map((period, i) => ((period < fold ? inPast : inTest)[of[i]] ? period : UNUSED));
  return { partOf, fold, pastOnly: true };
}

/** Tests each of the `tested` parts in turn. `partOf` has an entry for every row of the dataset. */
export function predefinedSplit(partOf: Uint8Array, tested: readonly number[]): Splitter {
  return ({ rows }) => {
    const own = gather(partOf, rows);
    return tested.map((fold) => ({ fold, partOf: own }));
  };
}
