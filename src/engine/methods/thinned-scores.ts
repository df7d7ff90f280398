import { countClasses, gather } from '../data/dataset';
import { sampleLimits } from '../data/sample-limits';

/**
 * Held-out scores for a model that is dearer to apply than to fit. Every positive is scored but, where there are many
 * negatives, only an evenly spaced sample of them, each standing in for those up to the next. That is right as a
 * distribution, which is all that a threshold or a calibration needs, but not row by row.
 */
export async function thinnedScores(
  labels: Uint8Array,
  rows: Int32Array,
  score: (rows: Int32Array) => Promise<Float64Array>,
): Promise<Float64Array> {
  const { negatives } = countClasses(labels, rows);
  const share = Math.min(1, Math.max(sampleLimits.scoredShare, sampleLimits.scoredNegatives / negatives));
  const scored: number[] = [];
  const standIn = new Int32Array(rows.length);
  for (let i = 0, seen = 0, taken = 0, latest = 0; i < rows.length; i++) {
    if (labels[rows[i]] === 1) {
      standIn[i] = scored.push(rows[i]) - 1;
      continue;
    }
    if (seen++ * share >= taken) {
      latest = scored.push(rows[i]) - 1;
      taken++;
    }
    standIn[i] = latest;
  }
  return gather(await score(Int32Array.from(scored)), standIn);
}
