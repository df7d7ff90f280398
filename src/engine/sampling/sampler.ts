import type { ClassCounts } from '../data/dataset';
import type { OptionTable } from '../data/options';
import type { Random } from '../data/random';
import type { Resample } from '../data/resample';
import type { Runner } from '../data/task';
import type { Training } from '../data/training';

/** Training rows in, balanced training rows out. It runs only inside a fit, so it never sees a test row. */
export interface Sampler<Options = unknown, Plan = unknown> {
  readonly id: string;
  readonly name: string;
  readonly description: string;
  readonly options: OptionTable<Options>;
  /** Whether it adds positives or removes negatives. */
  readonly direction: 'over' | 'under';
  /** The costly part (neighbours, ranges), once per training. The plan is plain data that can cross threads. */
  plan(training: Training, options: Options, run: Runner): Promise<{ plan: Plan; notes: string[] }>;
  /**
   * The cheap part, which an ensemble repeats for each member on a worker.
   * @param bag The training rows to balance; a bootstrap repeats some. Synthetic rows are made from these alone.
   * @param wanted Exact counts. Only the class that `direction` names differs from the bag's.
   */
  draw(training: Training, plan: Plan, bag: Int32Array, wanted: ClassCounts, random: Random): Resample;
}
