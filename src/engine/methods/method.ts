import type { Balance, Resample } from '../dataset/resample';
import type { TrainSet } from '../dataset/train-set';
import type { Runner } from '../executor';
import type { OptionTable } from '../hyperparameters';
import type { Model } from '../learners/model';
import type { FitDetails } from '../validation/estimator';

export interface Method<Options = unknown> {
  readonly id: string;
  readonly name: string;
  /** One sentence for quick picks, help and the docs. */
  readonly description: string;
  readonly options: OptionTable<Options>;
  /** Set if it balances the classes: the id of the method most like it that does not, to show what balancing gained. */
  readonly unbalanced?: string;
  /** Rough time on a large table, a random forest being 1. Cheap methods run first. */
  readonly cost: number;
  /** Only coordinates: whatever takes time is a task given to `run`, so that one fit can use every core. */
  fit(trainSet: TrainSet, options: Options, run: Runner): Promise<Fit>;
}

/** A method whose options have been checked and bound. */
export interface Estimator extends Omit<Method, 'options' | 'fit'> {
  fit(trainSet: TrainSet, run: Runner): Promise<Fit>;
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
  /** What one member learned from. Left out when that is the training rows as they are. */
  readonly balance?: Balance;
  /** One member's rows, for the picture of what balancing did, with the majority's clusters if it has any. */
  readonly example?: () => Promise<Resample & { clusters?: { rows: Int32Array; clusterOf: Int32Array } }>;
  /** Sentences that the report must disclose, such as a cap on rows. */
  readonly notes?: readonly string[];
  readonly details?: FitDetails;
}
