import * as v from 'valibot';
import { settingsSchema } from '../engine/hyperparameters';
import { objectiveSchema } from '../engine/metrics/objective';

const whole = (min: number, max: number) => v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
const names = v.optional(v.array(v.string()));

/** Overrides for what is otherwise worked out from the file. */
export const readOptionsSchema = v.object({
  separator: v.optional(v.string()),
  header: v.optional(v.boolean()),
  encoding: v.optional(v.string()),
  decimal: v.optional(v.picklist(['.', ','])),
  dateOrder: v.optional(v.picklist(['dmy', 'mdy'])),
});
export type ReadOptions = v.InferOutput<typeof readOptionsSchema>;

/** What to predict, and from which columns. */
const dataOptionsSchema = v.object({
  ...readOptionsSchema.entries,
  target: v.optional(v.string()),
  positive: v.optional(v.string()),
  include: names,
  exclude: names,
  /** Columns of numbers to read as categories. */
  categorical: names,
});
export type DataOptions = v.InferOutput<typeof dataOptionsSchema>;

/** All that decides a run's figures. An option left out has its default. */
export const evaluateOptionsSchema = v.object({
  ...dataOptionsSchema.entries,
  methods: names,
  /** Options by method or sampler id. */
  set: v.optional(v.record(v.string(), settingsSchema)),
  folds: v.optional(whole(2, 100)),
  repeats: v.optional(whole(1, 100)),
  holdout: v.optional(v.pipe(v.number(), v.gtValue(0), v.ltValue(1))),
  /** The path of a separate table to test on. */
  test: v.optional(v.string()),
  foldColumn: v.optional(v.string()),
  groupColumn: v.optional(v.string()),
  timeColumn: v.optional(v.string()),
  optimize: v.optional(objectiveSchema),
  /** Measure which columns matter to the leading method. */
  importance: v.optional(v.boolean()),
  /** Score each EKR method at every k of its range. */
  scoreByK: v.optional(v.boolean()),
  seed: v.optional(whole(0, 2 ** 32 - 1)),
});
export type EvaluateOptions = v.InferOutput<typeof evaluateOptionsSchema>;

const { set, seed, optimize, foldColumn, groupColumn, timeColumn } = evaluateOptionsSchema.entries;

/** All that decides a saved model. A fold, group or time column is no feature, as in an evaluation. */
export const trainOptionsSchema = v.object({
  ...dataOptionsSchema.entries,
  set,
  seed,
  optimize,
  foldColumn,
  groupColumn,
  timeColumn,
  method: v.optional(v.string()),
  /** Flag rows from this probability up, in place of a threshold chosen for `optimize`. */
  threshold: v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(1))),
});
export type TrainOptions = v.InferOutput<typeof trainOptionsSchema>;

/** All that decides a balanced copy. */
export const balanceOptionsSchema = v.object({
  ...dataOptionsSchema.entries,
  set,
  seed,
  sampler: v.optional(v.string()),
  /** The least size of any class, as a share of the largest. */
  ratio: v.optional(v.pipe(v.number(), v.gtValue(0), v.maxValue(1))),
});
export type BalanceOptions = v.InferOutput<typeof balanceOptionsSchema>;
