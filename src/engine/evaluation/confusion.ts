import type { ConfusionMetrics } from './metric-catalog';

export interface Confusion {
  readonly tp: number;
  readonly fp: number;
  readonly fn: number;
  readonly tn: number;
}

const ratio = (part: number, whole: number): number | null => (whole > 0 ? part / whole : null);
const midpoint = (a: number | null, b: number | null): number | null => (a === null || b === null ? null : (a + b) / 2);

export function confusionMetrics({ tp, fp, fn, tn }: Confusion): ConfusionMetrics {
  const recall = ratio(tp, tp + fn);
  const specificity = ratio(tn, tn + fp);
  // A class with no rows cannot be found, so neither its precision nor its F1 says anything.
  const precision = recall === null ? null : ratio(tp, tp + fp);
  const negativePrecision = specificity === null ? null : ratio(tn, tn + fn);
  const f1 = recall === null ? null : ratio(2 * tp, 2 * tp + fp + fn);
  const negativeF1 = specificity === null ? null : ratio(2 * tn, 2 * tn + fp + fn);
  return {
    gMean: recall === null || specificity === null ? null : Math.sqrt(recall * specificity),
    f1,
    precision,
    recall,
    specificity,
    negativePrecision,
    negativeF1,
    macroPrecision: midpoint(precision, negativePrecision),
    macroF1: midpoint(f1, negativeF1),
    balancedAccuracy: midpoint(recall, specificity),
    accuracy: ratio(tp + tn, tp + fp + fn + tn),
    mcc: ratio(tp * tn - fp * fn, Math.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))),
  };
}

/** Summed over the splits and averaged over the repeats. */
export function totalConfusion(splits: readonly Confusion[], repeats: number): Confusion {
  const total = (cell: keyof Confusion): number => splits.reduce((sum, split) => sum + split[cell], 0) / repeats;
  return { tp: total('tp'), fp: total('fp'), fn: total('fn'), tn: total('tn') };
}
