// The Method interface, which every entry of the registry implements.
import type { TrainSet } from '../dataset/train-set';
import type { Executor, Task } from '../executor';
import type { OptionTable } from '../hyperparameters';
import type { Estimator, Fit } from '../validation/estimator';

/** Something that a user can choose to run. The menus, the help and the manual's table are made from these. */
export interface Method<Options = unknown> {
  readonly id: string;
  readonly name: string;
  /** One sentence on what it does. */
  readonly description: string;
  readonly options: OptionTable<Options>;
  /** Whether it evens out the classes before it learns. */
  readonly balances?: boolean;
  /** The id of the method that differs from this one only in not balancing, if there is one. */
  readonly unbalanced?: string;
  readonly cost: Estimator['cost'];
  /** The tasks that only this method runs. */
  readonly tasks?: readonly Task[];
  /** A pipeline sees to it that the positives in `trainSet` are no more than the negatives. */
  fit(trainSet: TrainSet, options: Options, executor: Executor): Promise<Fit>;
  /** For a method that chooses a number of clusters: its options with k fixed at each value that it would try. */
  atEachK?(options: Options): { k: number; options: Options }[];
}
