import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder } from './python';

export const LAST_RELEASE = { version: '0.2.0', commit: 'f9400da' };

/** The last release's command line. It is built from this repository's history on first use. */
export function releasedCommand(): string {
  const folder = cacheFolder(`release-${LAST_RELEASE.version}`);
  const command = join(folder, 'dist', 'cli.js');
  if (existsSync(command)) return command;
  const input = execSync(`git archive ${LAST_RELEASE.commit}`, { cwd: join(__dirname, '../..'), maxBuffer: Infinity });
  execSync('tar -x', { cwd: folder, input });
  execSync('npm ci --include=dev --ignore-scripts && node scripts/build.mjs', { cwd: folder });
  return command;
}
