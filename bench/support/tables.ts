import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Run } from './command';
import { cacheFolder, runPython } from './python';

/** All five folds, or the first alone: an 80/20 split, for work that takes the peer too long. */
export type Split = 'folds' | 'holdout';

export const splitLabel = (set: string, split: Split): string => (split === 'holdout' ? `${set} †` : set);

export function setsIn(run: Run, ...folders: ('keel' | 'uci')[]): string[] {
  const files = folders.flatMap((folder) => readdirSync(join(run.data, folder)).sort());
  return run.sets(files.filter((file) => file.endsWith('.csv')).map((file) => basename(file, '.csv')));
}

/** The file that both sides read, with `fold` and `class` as its last columns. It is made on first use. */
export function tablePath(run: Pick<Run, 'data'>, set: string, part?: 'train' | 'test'): string {
  const folder = cacheFolder('tables');
  if (!existsSync(join(folder, `${set}.csv`))) {
    console.error(`Preparing ${set}`);
    runPython('tables.py', run.data, folder, set);
  }
  return join(folder, part ? `${set}.${part}.csv` : `${set}.csv`);
}
