import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { sum } from '../../src/engine/math/statistics';
import type { Run } from './command';
import { seconds } from './markdown';
import { once } from './once';
import { TWO_THREADS, type Cost } from './ours';
import { cacheFolder, runPython } from './python';
import { tablePath, type Split } from './tables';

export interface PeerCost extends Cost {
  /** Whether the peer had its cores to itself. If not, `seconds` is the least that two threads could have taken. */
  readonly quiet?: boolean;
}

interface PeerResult extends PeerCost {
  readonly cpuSeconds: number;
  /** With its imports and its set-up. */
  readonly processCpuSeconds: number;
  /** Means over the splits, for those that the work yields. */
  readonly metrics: Partial<Record<'rocAuc' | 'averagePrecision' | 'gMean' | 'f1', number>>;
}

/** How much of one core other programs may take from the peer in a run that counts as quiet. */
const TOLERATED_CORES = 0.1;
/** The CPU time that Python and its workers may take to exit, after they have reported theirs. */
const EXIT_SECONDS = 0.6;

const busySeconds = (): number => sum(cpus().map(({ times }) => times.user + times.nice + times.sys)) / 1000;

function measure(script: string, ...args: string[]): PeerResult {
  const [start, busyBefore] = [performance.now(), busySeconds()];
  const result: PeerResult = JSON.parse(runPython(script, ...args));
  const otherSeconds = busySeconds() - busyBefore - result.processCpuSeconds - EXIT_SECONDS;
  const otherCores = otherSeconds / ((performance.now() - start) / 1000);
  return { ...result, quiet: otherCores < cpus().length - TWO_THREADS.threads + TOLERATED_CORES };
}

/** Waiting for a core must never count against the peer. */
const undisturbed = (result: PeerResult): PeerResult =>
  result.quiet ? result : { ...result, seconds: Math.min(result.seconds, result.cpuSeconds / TWO_THREADS.threads) };

/** Runs a peer in a fresh Python process and stores the result. */
export const runPeer = once((run: Run, script: 'speed' | 'accuracy', set: string, work: string, split: Split) => {
  const path = join(cacheFolder('results'), `${set}.${work}.${split}.json`);
  if (run.reusePeers && existsSync(path)) {
    const stored = undisturbed(JSON.parse(readFileSync(path, 'utf8')));
    // LightGBM's threads spin while they wait, so a busy machine inflates its CPU time too.
    if (stored.quiet || (work !== 'boosting' && stored.seconds >= run.retryUnder)) return stored;
  }
  const table = tablePath(run, set);
  console.error(`peer  ${set} ${work}`);
  const result = measure(`${script}.py`, table, work, split);
  writeFileSync(path, JSON.stringify(result));
  return undisturbed(result);
});

export const peerSeconds = (peer: Pick<PeerCost, 'seconds' | 'quiet'>): string =>
  seconds(peer.seconds) + (peer.quiet ? '' : ' ‡');
