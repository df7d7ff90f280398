// How a job runs: its threads, its cancellation and its progress. None of this changes its result.
import type { TableSource } from '../io/table-source';
import { threadsOf, type Resources } from '../runtime/pool';

/** A table smaller than this is copied or scored in less time than a worker takes to start. */
const CELLS_DONE_HERE = 300_000;

export interface Progress {
  /** From 0 to 1. */
  readonly fraction: number;
  readonly message: string;
}

export interface JobControl extends Resources {
  readonly onProgress?: (progress: Progress) => void;
}

/** Limits a job to the calling thread if its source is small. */
export function sizedFor({ expectedRows, columns }: TableSource, control: JobControl): JobControl {
  const threads = threadsOf(control);
  return { ...control, threads: expectedRows * columns.length > CELLS_DONE_HERE ? threads : 1 };
}

/** The control for one phase of a job. The phase's own progress fills the part of the whole between `from` and `to`. */
export function phase(control: JobControl, from: number, to: number): JobControl {
  return {
    ...control,
    onProgress: ({ fraction, message }) => control.onProgress?.({ fraction: from + (to - from) * fraction, message }),
  };
}

/** Passes on progress at most once in `intervalMs`. A new message always passes, because it may not be sent again. */
export function throttled(intervalMs: number, show: (progress: Progress) => void): (progress: Progress) => void {
  let last = { message: '', time: -Infinity };
  return (progress) => {
    if (progress.message === last.message && performance.now() - last.time < intervalMs) return;
    last = { message: progress.message, time: performance.now() };
    show(progress);
  };
}
