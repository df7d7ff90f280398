import { deriveSeed } from '../../engine/data/random';
import type { Runner } from '../../engine/data/task';
import { trainingOn } from '../../engine/evaluation/kinship';
import { rowsOfSplit } from '../../engine/evaluation/split';
import { sum } from '../../engine/evaluation/statistics';
import type { Recipe } from '../../engine/methods/method';
import type { Experiment } from './experiment';
import { runTrial, type Stage, type Trial } from './trial';

/** What methods share on a split (bins, encodings) takes memory by the cell, so large tables get few splits at once. */
const CELLS_IN_FLIGHT = 50e6;
const SPLITS_IN_FLIGHT = 10;
/** Importance needs no more splits than this, nor any more once it has this many test rows. */
const FOR_IMPORTANCE = { splits: 5, rows: 20_000 };

/** One method's way through the splits. */
export interface Entry {
  readonly recipe: Recipe;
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
  recipes: readonly Recipe[],
  listeners: Listeners,
): Promise<Entry[]> {
  const { plan, columns, rows, threads, signal } = experiment;
  const entries = recipes.map((recipe): Entry => ({ recipe, trials: [], seconds: 0 }));
  const clock = { lastReply: performance.now() };
  const lanes = entries
    .toSorted((a, b) => a.recipe.cost - b.recipe.cost)
    .map((entry, rank) => ({ entry, run: timed(experiment.runners(rank), entry, clock), left: plan.splits.length }));
  const workLeft = (): number => sum(lanes.map(({ entry, left }) => entry.recipe.cost * left));
  const work = workLeft();
  const announce = (): void => {
    const waiting = lanes.find(({ left }) => left > 0);
    if (waiting) listeners.onProgress(1 - workLeft() / work, `Evaluating ${waiting.entry.recipe.name}`);
  };

  const advance = async (lane: (typeof lanes)[number], stage: Stage, index: number): Promise<void> => {
    const { entry, run } = lane;
    try {
      if (lane.left > 0) entry.trials[index] = await runTrial(experiment, entry.recipe, stage, run);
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
    trainings: labels.map((ofClass) => trainingOn({ columns, labels: ofClass }, train, seed, rows.kinship)),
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
