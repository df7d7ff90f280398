import type { Runner } from '../../engine/executor';
import { deriveSeed } from '../../engine/math/random';
import { sum } from '../../engine/math/statistics';
import type { Estimator } from '../../engine/methods/method';
import { trainingOn } from '../../engine/validation/kinship';
import { rowsOfSplit } from '../../engine/validation/splitters';
import type { Experiment } from './experiment';
import { runTrial, type Stage, type Trial } from './trial';

/** What methods share on a split (bins, encodings) takes memory by the cell, so large tables get few splits at once. */
const CELLS_IN_FLIGHT = 50e6;
const SPLITS_IN_FLIGHT = 10;
/** Importance needs no more splits than this, nor any more once it has this many test rows. */
const FOR_IMPORTANCE = { splits: 5, rows: 20_000 };

/** One method's way through the splits. */
export interface Entry {
  readonly estimator: Estimator;
  /** In the order of the plan's splits. */
  readonly trials: Trial[];
  /** Its share of the run's elapsed time. */
  seconds: number;
  failure?: { readonly cause: unknown };
}

export interface Listeners {
  /** A method has finished its last split, or failed. */
  readonly onEntry?: (entry: Entry) => void;
  readonly onProgress: (fraction: number, message: string) => void;
}

/** Runs every method on every split, cheap methods first. One that fails gets its reason, and the others go on. */
export async function runContest(
  experiment: Experiment,
  estimators: readonly Estimator[],
  listeners: Listeners,
): Promise<Entry[]> {
  const { plan, columns, rows, threads, signal } = experiment;
  const entries = estimators.map((estimator): Entry => ({ estimator, trials: [], seconds: 0 }));
  const clock = { lastReply: performance.now() };
  const lanes = entries
    .toSorted((a, b) => a.estimator.cost - b.estimator.cost)
    .map((entry, rank) => ({ entry, run: timed(experiment.runners(rank), entry, clock), left: plan.splits.length }));
  const workLeft = (): number => sum(lanes.map(({ entry, left }) => entry.estimator.cost * left));
  const work = workLeft();
  const announce = (): void => {
    const waiting = lanes.find(({ left }) => left > 0);
    if (waiting) listeners.onProgress(1 - workLeft() / work, `Evaluating ${waiting.entry.estimator.name}`);
  };

  const advance = async (lane: (typeof lanes)[number], stage: Stage, index: number): Promise<void> => {
    const { entry, run } = lane;
    try {
      if (lane.left > 0) entry.trials[index] = await runTrial(experiment, entry.estimator, stage, run);
    } catch (error) {
      signal?.throwIfAborted();
      entry.failure ??= { cause: error };
    }
    if (lane.left === 0) return;
    lane.left = entry.failure ? 0 : lane.left - 1;
    if (lane.left === 0) listeners.onEntry?.(entry);
    announce();
  };

  let next = 0;
  const takeSplits = async (): Promise<void> => {
    while (next < plan.splits.length) {
      const index = next++;
      const stage = stageOf(experiment, index);
      await Promise.all(lanes.map((lane) => advance(lane, stage, index)));
    }
  };
  const cells = rows.classOf.length * columns.length * experiment.labels.length;
  const affordable = Math.min(Math.max(SPLITS_IN_FLIGHT, threads), Math.floor(CELLS_IN_FLIGHT / cells));
  announce();
  await Promise.all(Array.from({ length: Math.max(affordable, Math.min(threads, 5)) }, takeSplits));
  return entries;
}

function stageOf({ plan, columns, labels, rows, options }: Experiment, index: number): Stage {
  const split = plan.splits[index];
  const { train, test } = rowsOfSplit(split);
  const seed = deriveSeed(options.seed, split.repeat, split.fold);
  const earlier = plan.validation.splits.slice(0, index).filter(({ testPositives }) => testPositives > 0);
  const enough = earlier.length >= FOR_IMPORTANCE.splits || sum(earlier.map((s) => s.testRows)) >= FOR_IMPORTANCE.rows;
  return {
    trainSets: labels.map((ofClass) => trainingOn({ columns, labels: ofClass }, train, seed, rows.kinship)),
    test,
    first: index === 0,
    keepModels: options.importance === true && !enough && plan.validation.splits[index].testPositives > 0,
  };
}

/** Methods overlap, so each is charged the wait for its own tasks' replies. A failed method's later tasks never start. */
function timed(run: Runner, entry: Entry, clock: { lastReply: number }): Runner {
  return async (task, input) => {
    if (entry.failure) throw entry.failure.cause;
    const output = await run(task, input);
    const now = performance.now();
    entry.seconds += (now - clock.lastReply) / 1000;
    clock.lastReply = now;
    return output;
  };
}
