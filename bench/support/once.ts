import type { Run } from './command';

/** Sections that show the same measurement share it. A process has one run, so only the other arguments tell calls apart. */
export function once<Args extends string[], Result>(measure: (run: Run, ...args: Args) => Result): typeof measure {
  const results = new Map<string, Result>();
  return (run, ...args) => {
    const key = args.join('/');
    const result = results.get(key) ?? measure(run, ...args);
    results.set(key, result);
    return result;
  };
}
