import type { Progress } from './job';

/** Passes on progress at most once in `intervalMs`, but always the first of a new step, which may have no second. */
export function throttled(intervalMs: number, show: (progress: Progress) => void): (progress: Progress) => void {
  let last = { message: '', time: -Infinity };
  return (progress) => {
    if (progress.message === last.message && performance.now() - last.time < intervalMs) return;
    last = { message: progress.message, time: performance.now() };
    show(progress);
  };
}
