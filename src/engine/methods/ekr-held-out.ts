import { gather, indices, rowsOfClass } from '../data/dataset';
import type { Runner } from '../data/task';
import type { Training } from '../data/training';
import type { Model } from '../learners/model';
import { scoreRows } from '../learners/score';
import { innerValidation } from './held-out';
import { thinnedScores } from './thinned-scores';

export interface Ensemble {
  readonly model: Model;
  /** The real rows that each member learned from. */
  readonly subsets: readonly Int32Array[];
}

/**
 * Most negatives are in no member's subset, so the final model itself scores them, on its own scale.
 * The rows that it learned from, and their twins, are scored by the inner fold that held them out.
 */
export function ekrHeldOut(
  training: Training,
  final: Ensemble,
  fit: (inner: Training) => Promise<Ensemble>,
  run: Runner,
): Promise<Float64Array> {
  const { labels, columns } = training.data;
  const seen = rowsSeen(training, final.subsets);
  const scoreHonestly = async (inner: Model, rows: Int32Array): Promise<Float64Array> => {
    const scores = new Float64Array(rows.length);
    const scorePart = async (model: Model, wasSeen: 0 | 1): Promise<void> => {
      const places = rowsOfClass(gather(seen, rows), indices(rows.length), wasSeen);
      (await scoreRows(model, columns, gather(rows, places), run)).forEach((score, i) => (scores[places[i]] = score));
    };
    await Promise.all([scorePart(final.model, 0), scorePart(inner, 1)]);
    return scores;
  };
  return innerValidation(training, fit, run, (inner, rows) =>
    thinnedScores(labels, rows, (some) => scoreHonestly(inner, some)),
  );
}

/** By dataset row, 1 if its unit has a row in one of the subsets. */
function rowsSeen({ data, rows, units }: Training, subsets: readonly Int32Array[]): Uint8Array {
  const seen = new Uint8Array(data.labels.length);
  for (const subset of subsets) for (let i = 0; i < subset.length; i++) seen[subset[i]] = 1;
  const unitSeen = new Uint8Array(units.count);
  for (let i = 0; i < rows.length; i++) unitSeen[units.of[i]] |= seen[rows[i]];
  for (let i = 0; i < rows.length; i++) seen[rows[i]] = unitSeen[units.of[i]];
  return seen;
}
