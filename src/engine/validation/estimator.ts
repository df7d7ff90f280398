// What cross-validation needs from a method.
import * as v from 'valibot';
import type { Diagnostic } from '../../diagnostics/diagnostic';
import type { Balance, Resample } from '../dataset/resample';
import type { TrainSet } from '../dataset/train-set';
import type { Executor } from '../executor';
import type { Model } from '../learners/model';

export interface Estimator {
  /** Its rough time on a large table, where a random forest takes 1. Cheap estimators run first. */
  readonly cost: number;
  /** It only coordinates. Whatever takes time is a task for the executor, so that one fit can use every core. */
  fit(trainSet: TrainSet, executor: Executor): Promise<Fit>;
}

export interface Fit {
  readonly model: Model;
  /**
   * For each training row, by position, a score made without learning from it; NaN where there is none.
   * Left out unless the method has a cheaper way to these than inner validation: see `heldOutScores`.
   */
  readonly heldOut?: () => Promise<Float64Array>;
  /** Set when the method's own rule fixes the threshold, as a hard vote does. Scores at or above it are positive. */
  readonly threshold?: number;
  /** The class counts that one member learned from. It is left out when the training rows were not resampled. */
  readonly balance?: Balance;
  /** One member's rows, for the picture of what balancing did, with the majority's clusters if it has any. */
  readonly example?: () => Promise<Resample & { clusters?: { rows: Int32Array; clusterOf: Int32Array } }>;
  /** What the report must disclose, such as a cap on rows. */
  readonly notes?: readonly Diagnostic[];
  readonly details?: FitDetails;
}

const clustering = v.object({
  k: v.number(),
  silhouette: v.nullable(v.number()),
  /** Per cluster, its size and up to 40 evenly spaced values of its silhouettes in falling order. */
  profiles: v.array(v.object({ size: v.number(), silhouettes: v.array(v.number()) })),
});

/** What a method can tell about one fit, for the report to draw. */
export const fitDetailsSchema = v.variant('kind', [
  v.object({
    kind: v.literal('ekr'),
    chosenK: v.number(),
    sweep: v.array(clustering),
    /** The chosen k's clusters, each brought from `size` to `resampledTo` rows. */
    clusters: v.array(
      v.object({ size: v.number(), resampledTo: v.number(), action: v.picklist(['cut', 'grown', 'kept']) }),
    ),
  }),
  v.object({ kind: v.literal('blend'), members: v.array(v.object({ name: v.string(), weight: v.number() })) }),
]);
export type FitDetails = v.InferOutput<typeof fitDetailsSchema>;
