// The schema of one method's result in a report.
import * as v from 'valibot';
import { metricIds, type MetricId } from '../../engine/metrics/catalog';
import { intervalMetricIds } from '../../engine/metrics/intervals';
import { gapMetricIds } from '../../engine/metrics/subgroups';
import { fitDetailsSchema } from '../../engine/validation/estimator';

const numbers = v.array(v.number());
const figure = v.nullable(v.number());

export const severitySchema = v.picklist(['error', 'warning', 'note', 'passed']);

/** The codes and parameters behind a saved file's notes and warnings. Older files do not have them. */
export const diagnosticsSchema = v.optional(
  v.array(
    v.object({
      code: v.string(),
      severity: severitySchema,
      params: v.record(v.string(), v.unknown()),
    }),
  ),
);

/** A metric that was added after a report was saved is read as null. */
const metric = v.optional(figure, null);
const metrics = v.object(Object.fromEntries(metricIds.map((id) => [id, metric])) as Record<MetricId, typeof metric>);
const confusion = v.object({ tp: v.number(), fp: v.number(), fn: v.number(), tn: v.number() });

/**
 * The true and false positives at falling thresholds, until every row is flagged. A long curve is thinned, least of all
 * at the top scores.
 */
const curve = v.pipe(
  v.object({ thresholds: numbers, tp: numbers, fp: numbers }),
  v.check(({ thresholds, tp, fp }) => tp.length > 0 && tp.length === fp.length && tp.length === thresholds.length),
);

/** One method on one split. Thresholds are calibrated probabilities: a row at or above one is flagged. */
const split = v.object({ threshold: v.number(), metrics, confusion, curve });

const interval = v.strictTuple([v.number(), v.number()]);
/** 95% confidence intervals, as `[low, high]`. */
const intervals = v.record(v.picklist(intervalMetricIds), interval);

const subgroup = v.object({
  label: v.string(),
  rows: v.number(),
  positives: v.number(),
  /** Over the subgroup's rows in all folds together. */
  metrics: v.record(v.picklist(intervalMetricIds), v.number()),
  intervals,
  /** The metrics in which it differs beyond chance from all the other rows, with their figure. */
  gaps: v.array(v.object({ metric: v.picklist(gapMetricIds), others: v.number() })),
});

/** The mean probability of test rows when they are all given one value of a column. */
const effect = v.object({
  name: v.string(),
  points: v.array(v.object({ label: v.string(), probability: v.number() })),
  mostlyBlank: v.boolean(),
});

/** A term that the rows cannot settle has no ratio. */
const oddsRatio = v.object({
  column: v.string(),
  change: v.string(),
  ratio: v.optional(v.number()),
  interval: v.optional(interval),
});

/**
 * What a column adds to an additive model's log-odds. Categories and blanks are `points`. A number above `n` of the
 * `edges` adds `steps[n]`, and `range` is where most values lie.
 */
const shape = v.object({
  name: v.string(),
  points: v.array(v.object({ label: v.string(), logOdds: v.number() })),
  curve: v.optional(v.object({ edges: numbers, steps: numbers, range: interval, date: v.boolean() })),
});

/** At each capacity, the positives among the top `rows` of the list, and their value with its 95% interval. */
const gain = v.pipe(
  v.array(
    v.object({ rows: v.number(), perDay: v.optional(v.number()), positives: v.number(), value: v.number(), interval }),
  ),
  v.nonEmpty(),
);

const mistake = v.object({ line: v.number(), probability: v.number() });

/** The figures for one class against the rest. */
const binaryEntries = {
  /** Means over the splits. */
  metrics,
  /** Standard deviations over the splits. */
  spread: metrics,
  /** Why a metric is null. */
  undefinedBecause: v.record(v.string(), v.string()),
  /** The counts are summed over the folds and averaged over the repeats. */
  confusion,
  /** The same figures with the threshold that the papers use, which is an uncalibrated score of 0.5. */
  fixedRule: v.object({ metrics, confusion }),
  splits: v.pipe(v.array(split), v.nonEmpty()),
  /** Test rows in bins of probability: the mean forecast, and the share that was positive. */
  reliability: v.array(v.object({ rows: v.number(), predicted: v.number(), observed: v.number() })),
  meanProbability: v.number(),
  /** The regression of the labels on the forecasts' log-odds. A slope of 1 and an intercept of 0 are ideal. */
  calibrationLine: v.optional(v.object({ slope: v.number(), intercept: v.number() })),
  /** The most confident errors, with their lines in the tested file. */
  mistakes: v.object({ misses: v.array(mistake), falseAlarms: v.array(mistake) }),
  /** Class counts in the first split's training rows, before balancing and as one ensemble member saw them. */
  balance: v.object({
    before: v.object({ positives: v.number(), negatives: v.number() }),
    after: v.object({ positives: v.number(), negatives: v.number(), synthetic: v.number() }),
  }),
  /** Method-specific details of the fit in the first split. */
  details: v.optional(fitDetailsSchema),
  /** EKR's k in each split. */
  chosenK: v.optional(numbers),
  /** A capped sample of the first split's training rows on their two principal components. */
  projection: v.optional(
    v.array(
      v.object({
        x: v.number(),
        y: v.number(),
        positive: v.boolean(),
        role: v.picklist(['kept', 'dropped', 'synthetic']),
        cluster: v.optional(v.number()),
      }),
    ),
  ),
};
const binaryResult = v.object(binaryEntries);
export type BinaryResult = v.InferOutput<typeof binaryResult>;

const identity = { id: v.string(), name: v.string(), balances: v.boolean(), diagnostics: diagnosticsSchema };
const finished = {
  ...identity,
  status: v.literal('done'),
  seconds: v.number(),
  notes: v.array(v.string()),
  /** The fall in average precision when a column is shuffled among the test rows, largest first. */
  importance: v.optional(v.array(v.object({ name: v.string(), drop: v.number(), spread: figure }))),
  scoreByK: v.optional(v.array(v.object({ k: v.number(), metrics }))),
  /** They are added once every method has finished. */
  intervals: v.optional(intervals),
  gain: v.optional(gain),
  subgroups: v.optional(v.array(v.object({ column: v.string(), values: v.array(subgroup) }))),
  effects: v.optional(v.array(effect)),
  /** `columns` counts those that the model uses, of which the strongest are shown. */
  shapes: v.optional(v.object({ columns: v.number(), shown: v.array(shape) })),
  oddsRatios: v.optional(v.object({ rows: v.number(), terms: v.array(oddsRatio) })),
};

export const methodResultSchema = v.variant('status', [
  v.object({ ...identity, status: v.literal('pending') }),
  v.object({ ...identity, status: v.literal('failed'), error: v.string() }),
  v.variant('task', [
    v.object({ ...finished, task: v.literal('binary'), ...binaryEntries }),
    v.object({
      ...finished,
      task: v.literal('multi-class'),
      /** Macro means over the classes; accuracy is the share of rows given their own class. */
      metrics,
      spread: metrics,
      undefinedBecause: binaryEntries.undefinedBecause,
      /** The rarest class's counts in `matrix`. */
      confusion,
      splits: v.array(v.object({ metrics })),
      /** `matrix[actual][predicted]`, in the order of the dataset's `classes`. */
      matrix: v.pipe(
        v.array(numbers),
        v.check((rows) => rows.every((row) => row.length === rows.length)),
      ),
      /** Each class against the rest, in the same order. */
      classes: v.pipe(v.array(binaryResult), v.nonEmpty()),
    }),
  ]),
]);
export type MethodResult = v.InferOutput<typeof methodResultSchema>;
export type FinishedResult = Extract<MethodResult, { status: 'done' }>;

/** The id of another tool's scores is this and their column's name. */
export const SCORE_COLUMN_PREFIX = 'column:';
export const isScoreColumn = ({ id }: Pick<MethodResult, 'id'>): boolean => id.startsWith(SCORE_COLUMN_PREFIX);
export { metrics as metricsSchema };
