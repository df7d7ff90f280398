import type { Runner } from '../engine/executor';

export type Row = Readonly<Record<string, string | number | boolean | Date | null | undefined>>;

/** A table to read: a file's path, a file's text (as an editor holds it), or rows in memory. */
export type Source = string | { readonly name: string; readonly text: string; readonly path?: string } | readonly Row[];

export interface Progress {
  /** From 0 to 1. */
  readonly fraction: number;
  readonly message: string;
}

/** How a job runs. None of this changes its result. */
export interface JobControl {
  /** All cores by default. With 1, the work runs on the calling thread. */
  readonly threads?: number;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

/** Gives runners on one job's threads. Waiting tasks of a lower `priority` number start first. */
export type Runners = (priority: number) => Runner;
