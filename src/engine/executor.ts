// How the engine hands out work. It has no threads of its own: `runtime/` supplies an executor that does.

/**
 * A pure function that may run on any thread. Its arguments and its result are copied between threads, so they must be
 * plain data, and large arrays should be in shared memory. Every task is listed in `runtime/tasks.ts`.
 */
export type Task = (...args: never[]) => unknown;

export interface Executor {
  readonly run: <Args extends unknown[], Output>(
    task: (...args: Args) => Output,
    ...args: Args
  ) => Promise<Awaited<Output>>;
  /** An executor on the same threads. Waiting tasks with a lower number start first. */
  readonly withPriority: (priority: number) => Executor;
  readonly threads: number;
  /** The bytes that work in flight may take. It limits how much runs at once, and changes no figure. */
  readonly memory: number;
  readonly budget: Budget;
  readonly signal?: AbortSignal;
}

/**
 * The sizes of the samples that costly steps work on, where no option sets them. They bound time and memory, and
 * `bench/accuracy/sampling.ts` measures the accuracy that they cost.
 */
export const defaultBudget = Object.freeze({
  /** The majority rows that EKR's k-means is fitted on. */
  kMeansRows: 2000,
  /** The rows of that sample on which silhouettes are measured. */
  silhouetteRows: 1000,
  /** The pairs of rows that ADASYN compares for one of EKR's clusters. */
  adasynPairs: 4e5,
  /** A larger cluster is sampled before EKR cuts it. No table in the EKR paper has one. */
  clusterRows: 4000,
  /** The majority rows that CBU's k-means is fitted on. */
  cbuRows: 4000,
  /** A slow model chooses its threshold on this many negatives, or on `scoredShare` of them if that is more. */
  scoredNegatives: 1500,
  scoredShare: 1 / 16,
  /** The coordinates that a neighbour search compares, which is a few seconds' work. */
  neighbourWork: 4e9,
  /** The coordinates that a neighbour search holds in memory. */
  neighbourCells: 1e7,
  /** The size of an oversampled copy of the training rows, which is 64 MB. */
  oversampledCells: 8e6,
  /** The size of a transformed copy of the training rows. */
  transformedRows: 30_000,
  transformedCells: 3e6,
  /** The encoded cells that one neural network learns from. */
  networkCells: 2e6,
  /** The held-out rows that `auto` weighs its members on. A handful of weights needs no more. */
  blendRows: 20_000,
});

export type Budget = Readonly<Record<keyof typeof defaultBudget, number>>;

/** Runs each task at once on the calling thread, for work too small to be worth sending to another. */
export const inlineExecutor: Executor = {
  run: async (task, ...args): Promise<Awaited<ReturnType<typeof task>>> => await task(...args),
  withPriority: () => inlineExecutor,
  threads: 1,
  memory: Infinity,
  budget: defaultBudget,
};
