// The catalogue of metrics, with the name and explanation of each.
interface MetricInfo {
  readonly name: string;
  /** One line for someone who has never met it. */
  readonly explanation: string;
  readonly lowerIsBetter?: boolean;
  /** Computed from the scores, in score.ts. The others come from the four counts at a threshold, in confusion.ts. */
  readonly fromScores?: true;
}

const catalog = {
  averagePrecision: {
    name: 'Average precision',
    explanation: 'How well positive rows are ranked above the rest, over all thresholds. Guessing scores their share.',
    fromScores: true,
  },
  rocAuc: {
    name: 'ROC AUC',
    explanation: 'The chance that a positive row scores higher than a negative one. Guessing scores 0.5.',
    fromScores: true,
  },
  gMean: {
    name: 'G-mean',
    explanation: 'The geometric mean of recall and specificity: high only when both classes are found.',
  },
  f1: { name: 'F1', explanation: 'Precision and recall in one figure: high only when both are.' },
  precision: { name: 'Precision', explanation: 'Of the rows flagged, the share that really are positive.' },
  recall: { name: 'Recall', explanation: 'Of the positive rows, the share that were flagged.' },
  specificity: { name: 'Specificity', explanation: 'Of the negative rows, the share that were left unflagged.' },
  negativePrecision: {
    name: 'Negative precision',
    explanation: 'Of the rows left unflagged, the share that really are negative.',
  },
  negativeF1: { name: 'Negative F1', explanation: 'F1 for the negative class.' },
  macroPrecision: { name: 'Macro precision', explanation: 'The mean of each class’s precision.' },
  macroF1: { name: 'Macro F1', explanation: 'The mean of each class’s F1, so that every class counts equally.' },
  balancedAccuracy: {
    name: 'Balanced accuracy',
    explanation: 'The mean of each class’s recall, also called macro recall. Guessing between two scores 0.5.',
  },
  accuracy: {
    name: 'Accuracy',
    explanation: 'The share of rows given the right class. Flagging nothing scores well when a class is rare.',
  },
  mcc: { name: 'MCC', explanation: 'The correlation of predicted with real classes: 1 is perfect, 0 is guessing.' },
  brier: {
    name: 'Brier score',
    explanation: 'The mean squared error of the probabilities. Lower is better.',
    lowerIsBetter: true,
    fromScores: true,
  },
} satisfies Record<string, MetricInfo>;

export type MetricId = keyof typeof catalog;
export const metricCatalog: Record<MetricId, MetricInfo> = catalog;
export const metricIds = Object.keys(catalog) as MetricId[];
/** A figure that is undefined for the rows at hand is null. */
export type Metrics = Record<MetricId, number | null>;
export type ConfusionMetrics = {
  [Id in MetricId as (typeof catalog)[Id] extends { fromScores: true } ? never : Id]: Metrics[Id];
};

/** Each metric combined over several sets of figures, such as its mean over the folds. */
export function combineMetrics(
  all: readonly Metrics[],
  combine: (figures: (number | null)[]) => number | null,
): Metrics {
  return Object.fromEntries(metricIds.map((id) => [id, combine(all.map((metrics) => metrics[id]))])) as Metrics;
}
