import { indices } from './dataset';
import type { Random } from './random';

/**
 * Deals units into folds, each unit whole, keeping every class's count near-equal across the folds.
 * @param classOf The class of each row, below `classCount`.
 * @param unitOf The unit of each row, below `unitCount`.
 * @returns The fold of each row.
 */
export function stratifiedFolds(
  { classOf, classCount }: { classOf: ArrayLike<number>; classCount: number },
  { unitOf, unitCount }: { unitOf: Int32Array; unitCount: number },
  foldCount: number,
  random: Random,
): Int32Array {
  const classSize = new Int32Array(classCount);
  const unitSize = new Int32Array(unitCount);
  const inUnit = new Int32Array(unitCount * classCount);
  for (let row = 0; row < unitOf.length; row++) {
    classSize[classOf[row]]++;
    unitSize[unitOf[row]]++;
    inUnit[unitOf[row] * classCount + classOf[row]]++;
  }

  // Large units go first, so that single rows can even out what they leave.
  const shuffled = random.shuffled(indices(unitCount));
  const large = shuffled.filter((unit) => unitSize[unit] > 1).sort((a, b) => unitSize[b] - unitSize[a]);
  const inFold = new Int32Array(foldCount * classCount);
  const foldSize = new Int32Array(foldCount);
  const foldOfUnit = new Int32Array(unitCount);
  const place = (unit: number): void => {
    let best = 0;
    let leastCrowding = Infinity;
    for (let fold = 0; fold < foldCount; fold++) {
      let crowding = 0;
      for (let c = 0; c < classCount; c++) {
        const arriving = inUnit[unit * classCount + c];
        if (arriving > 0) crowding += (arriving * inFold[fold * classCount + c]) / classSize[c] ** 2;
      }
      if (crowding < leastCrowding || (crowding === leastCrowding && foldSize[fold] < foldSize[best])) {
        leastCrowding = crowding;
        best = fold;
      }
    }
    foldOfUnit[unit] = best;
    foldSize[best] += unitSize[unit];
    for (let c = 0; c < classCount; c++) inFold[best * classCount + c] += inUnit[unit * classCount + c];
  };
  large.forEach(place);
  for (const unit of shuffled) if (unitSize[unit] === 1) place(unit);
  return unitOf.map((unit) => foldOfUnit[unit]);
}
