import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { runOurs } from './ours';

/** The median time of a few runs of a job, in a process that has run it before. */
export function warmSeconds(...[job, ...args]: Parameters<typeof runOurs>): number {
  const script = join(__dirname, 'timed-warm.mjs');
  return Number(execFileSync(process.execPath, [script, JSON.stringify([job, args])], { encoding: 'utf8' }));
}
