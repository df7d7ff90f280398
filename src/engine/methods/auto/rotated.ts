import { sampleLimits } from '../../budget';
import { gather, indices } from '../../dataset/dataset';
import { withCommas } from '../../dataset/names';
import { once, trainSetOf, type TrainSet } from '../../dataset/train-set';
import { defineTask, type Runner } from '../../executor';
import { encodingOf, type Encoding } from '../../features/encoder';
import { fitRotation, rotate } from '../../features/rotation';
import { countsWithin } from '../../learners/learner';
import { predictInParallel } from '../../learners/model';
import { sharedBytes, sharedFloats } from '../../math/arrays';
import { Random } from '../../math/random';
import type { Fit } from '../method';

/** Fits a method on the training's columns together with their principal axes. It must give held-out scores. */
export async function onRotatedColumns(
  trainSet: TrainSet,
  fit: (rotated: TrainSet) => Promise<Fit>,
  run: Runner,
): Promise<Fit> {
  const { rotation, rotated, taken, rest } = await once(trainSet, 'rotated', async () =>
    run(rotateTraining, { trainSet, encoding: await encodingOf(trainSet, run, 'standard') }),
  );
  const inner = await fit(rotated);
  const model = { kind: 'rotated', rotation, model: inner.model } as const;
  async function heldOut(): Promise<Float64Array> {
    const [ofTaken, ofRest] = await Promise.all([
      inner.heldOut?.(),
      predictInParallel(model, trainSet.data.columns, gather(trainSet.rows, rest), run),
    ]);
    const scores = new Float64Array(trainSet.rows.length).fill(NaN);
    ofTaken?.forEach((score, i) => (scores[taken[i]] = score));
    ofRest.forEach((score, i) => (scores[rest[i]] = score));
    return scores;
  }
  const capped = `The members on rotated columns learned from a sample of ${withCommas(taken.length)} rows.`;
  return { model, heldOut, notes: rest.length > 0 ? [capped] : [] };
}

const rotateTraining = defineTask(
  'rotate training',
  ({ trainSet, encoding }: { trainSet: TrainSet; encoding: Encoding }) => {
    const { data, units, seed } = trainSet;
    const random = new Random(seed, 'rotation');
    const isTaken = sampleUnits(
      trainSet,
      Math.min(sampleLimits.rotatedRows, sampleLimits.rotatedCells / data.columns.length),
      random,
    );
    const positions = indices(trainSet.rows.length);
    const taken = positions.filter((i) => isTaken[units.of[i]]);
    const rest = positions.filter((i) => !isTaken[units.of[i]]);

    const rows = gather(trainSet.rows, taken);
    const rotation = fitRotation(data.columns, rows, encoding, random);
    const columns = rotate(rotation, data.columns, rows, sharedFloats);
    const labels = sharedBytes(rows.length);
    labels.set(gather(data.labels, rows));
    const rotated = trainSetOf({ columns, labels }, indices(rows.length), random.bits(), gather(units.of, taken));
    return { rotation, rotated, taken, rest };
  },
);

/** Whole units, so that the rows left out can serve as held-out ones. */
function sampleUnits({ rows, units }: TrainSet, maxRows: number, random: Random): Uint8Array {
  const maxUnits = Math.max(2, Math.ceil((maxRows * units.count) / rows.length));
  const counts = countsWithin({ positives: units.positive, negatives: units.count - units.positive }, maxUnits);
  const all = indices(units.count);
  const isTaken = new Uint8Array(units.count);
  for (const unit of random.sample(all.subarray(0, units.positive), counts.positives)) isTaken[unit] = 1;
  for (const unit of random.sample(all.subarray(units.positive), counts.negatives)) isTaken[unit] = 1;
  return isTaken;
}
