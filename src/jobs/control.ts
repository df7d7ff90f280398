import type { Input } from '../io/input/input';
import type { JobControl } from './job';
import { threadsOf } from './pool';

/** A table smaller than this is copied or scored sooner than a worker starts. */
const CELLS_DONE_HERE = 300_000;

/** `control`, on the calling thread alone if the input is small. */
export function sizedFor({ expectedRows, layout }: Input, control: JobControl): JobControl {
  const threads = threadsOf(control);
  return { ...control, threads: expectedRows * layout.width > CELLS_DONE_HERE ? threads : 1 };
}

/** `control` for one phase of a job, whose own progress fills the part of the whole between `from` and `to`. */
export function phase(control: JobControl, from: number, to: number): JobControl {
  return {
    ...control,
    onProgress: ({ fraction, message }) => control.onProgress?.({ fraction: from + (to - from) * fraction, message }),
  };
}
