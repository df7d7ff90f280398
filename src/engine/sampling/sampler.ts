// What every sampler has in common.
import type { Diagnostic } from '../../diagnostics/diagnostic';
import type { ClassCounts } from '../dataset/dataset';
import type { Resample } from '../dataset/resample';
import type { TrainSet } from '../dataset/train-set';
import type { Executor, Task } from '../executor';
import type { OptionTable } from '../hyperparameters';
import type { Random } from '../math/random';

/** Balances the classes of training rows. It runs only inside a fit, so it never sees a test row. */
export interface Sampler<Options = unknown, Plan = unknown> {
  readonly id: string;
  readonly name: string;
  readonly description: string;
  readonly options: OptionTable<Options>;
  /** Whether it adds positives or removes negatives. */
  readonly direction: 'over' | 'under';
  /** The tasks that only this sampler runs. */
  readonly tasks?: readonly Task[];
  /** Does the costly work, such as finding neighbours, once for a TrainSet. The plan must be plain data. */
  plan(trainSet: TrainSet, options: Options, executor: Executor): Promise<{ plan: Plan; notes: Diagnostic[] }>;
  /**
   * The cheap part, which an ensemble repeats for each member on a worker.
   * @param bag The training rows to balance; a bootstrap repeats some. Synthetic rows are made from these alone.
   * @param wanted Exact counts. Only the class that `direction` names differs from the bag's.
   */
  draw(trainSet: TrainSet, plan: Plan, bag: Int32Array, wanted: ClassCounts, random: Random): Resample;
}

/**
 * Picks the source row of each of `count` new rows. Systematic sampling gives every row its share to within one, and
 * keeps the repeats of a row adjacent, which is good for the CPU cache.
 * @param weights They are indexed by position in `rows`. All rows count equally without them, or when all are zero.
 */
export function spreadOver(rows: Int32Array, count: number, random: Random, weights?: Float64Array): Int32Array {
  const shares = weights?.some((weight) => weight > 0) ? weights : new Float64Array(rows.length).fill(1);
  const total = shares.reduce((sum, share) => sum + share, 0);
  const sources = new Int32Array(count);
  const offset = random.uniform();
  for (let i = 0, passed = 0, filled = 0; i < rows.length; i++) {
    passed += shares[i];
    const end = Math.floor((passed / total) * count + offset);
    while (filled < end) sources[filled++] = rows[i];
  }
  return sources;
}
