import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { EvaluateOptions } from '../../src/protocol/run-options';
import { benchOptions, type runOurs } from './ours';

/** The median time of the later half of several runs of a job in one process. */
export function warmSeconds(...[job, ...args]: Parameters<typeof runOurs>): number {
  const script = join(__dirname, 'timed-warm.mjs');
  return Number(execFileSync(process.execPath, [script, JSON.stringify([job, args])], { encoding: 'utf8' }));
}

export const warmEvaluation = (path: string, options: EvaluateOptions): number =>
  warmSeconds('evaluate', path, benchOptions(options));
