import { countClasses, gather, type Dataset } from '../data/dataset';
import type { Runner } from '../data/task';
import type { Model } from '../learners/model';
import { scoreRows } from '../learners/score';

/** Enough to place a threshold far more finely than the few positives can. */
export const MIN_SCORED_NEGATIVES = 1500;
/** On a large table the sample grows with it, so that rare false alarms still show. */
const LEAST_SHARE = 1 / 16;

/**
 * Held-out scores for a model that is dearer to apply than to fit. Every positive is scored. Where there are many
 * negatives, an evenly spaced sample is, and each stands in for those up to the next: right as a distribution,
 * which is all that a threshold or a calibration needs, but not row by row.
 */
export async function thinnedScores(model: Model, data: Dataset, rows: Int32Array, run: Runner): Promise<Float64Array> {
  const { negatives } = countClasses(data.labels, rows);
  const share = Math.min(1, Math.max(LEAST_SHARE, MIN_SCORED_NEGATIVES / negatives));
  const scored: number[] = [];
  const standIn = new Int32Array(rows.length);
  for (let i = 0, seen = 0, taken = 0, latest = 0; i < rows.length; i++) {
    if (data.labels[rows[i]] === 1) {
      standIn[i] = scored.push(rows[i]) - 1;
      continue;
    }
    if (seen++ * share >= taken) {
      latest = scored.push(rows[i]) - 1;
      taken++;
    }
    standIn[i] = latest;
  }
  return gather(await scoreRows(model, data.columns, Int32Array.from(scored), run), standIn);
}
