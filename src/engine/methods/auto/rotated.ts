import { gather, indices } from '../../data/dataset';
import { encodingOf, type Encoding } from '../../data/encoding';
import { Random } from '../../data/random';
import { sampleLimits } from '../../data/sample-limits';
import { sharedBytes, sharedFloats } from '../../data/shared-memory';
import { defineTask, type Runner } from '../../data/task';
import { withCommas } from '../../data/text';
import { once, trainingOf, type Training } from '../../data/training';
import { countsWithin } from '../../learners/learner';
import { fitRotation, rotate } from '../../learners/rotation';
import { scoreRows } from '../../learners/score';
import type { Fit } from '../method';

/** Fits a method on the training's columns together with their principal axes. It must give held-out scores. */
export async function onRotatedColumns(
  training: Training,
  fit: (rotated: Training) => Promise<Fit>,
  run: Runner,
): Promise<Fit> {
  const { rotation, rotated, taken, rest } = await once(training, 'rotated', async () =>
    run(rotateTraining, { training, encoding: await encodingOf(training, run, 'standard') }),
  );
  const inner = await fit(rotated);
  const model = { kind: 'rotated', rotation, model: inner.model } as const;
  async function heldOut(): Promise<Float64Array> {
    const [ofTaken, ofRest] = await Promise.all([
      inner.heldOut?.(),
      scoreRows(model, training.data.columns, gather(training.rows, rest), run),
    ]);
    const scores = new Float64Array(training.rows.length).fill(NaN);
    ofTaken?.forEach((score, i) => (scores[taken[i]] = score));
    ofRest.forEach((score, i) => (scores[rest[i]] = score));
    return scores;
  }
  const capped = `The members on rotated columns learned from a sample of ${withCommas(taken.length)} rows.`;
  return { model, heldOut, notes: rest.length > 0 ? [capped] : [] };
}

const rotateTraining = defineTask(
  'rotate training',
  ({ training, encoding }: { training: Training; encoding: Encoding }) => {
    const { data, units, seed } = training;
    const random = new Random(seed, 'rotation');
    const isTaken = sampleUnits(
      training,
      Math.min(sampleLimits.rotatedRows, sampleLimits.rotatedCells / data.columns.length),
      random,
    );
    const positions = indices(training.rows.length);
    const taken = positions.filter((i) => isTaken[units.of[i]]);
    const rest = positions.filter((i) => !isTaken[units.of[i]]);

    const rows = gather(training.rows, taken);
    const rotation = fitRotation(data.columns, rows, encoding, random);
    const columns = rotate(rotation, data.columns, rows, sharedFloats);
    const labels = sharedBytes(rows.length);
    labels.set(gather(data.labels, rows));
    const rotated = trainingOf({ columns, labels }, indices(rows.length), random.bits(), gather(units.of, taken));
    return { rotation, rotated, taken, rest };
  },
);

/** Whole units, so that the rows left out can serve as held-out ones. */
function sampleUnits({ rows, units }: Training, maxRows: number, random: Random): Uint8Array {
  const maxUnits = Math.max(2, Math.ceil((maxRows * units.count) / rows.length));
  const counts = countsWithin({ positives: units.positive, negatives: units.count - units.positive }, maxUnits);
  const all = indices(units.count);
  const isTaken = new Uint8Array(units.count);
  for (const unit of random.sample(all.subarray(0, units.positive), counts.positives)) isTaken[unit] = 1;
  for (const unit of random.sample(all.subarray(units.positive), counts.negatives)) isTaken[unit] = 1;
  return isTaken;
}
