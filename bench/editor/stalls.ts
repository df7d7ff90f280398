import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';

const manifest = {
  name: 'stall-probe',
  publisher: 'evenkeel',
  version: '1.0.0',
  engines: { vscode: '^1.100.0' },
  main: 'main.js',
  activationEvents: ['*'],
};

/** Builds the probe extension in `folder`. @returns A function that gives the longest stall since a time, in ms. */
export function buildStallProbe(folder: string): (since: number) => number {
  const entryPoints = [join(__dirname, 'stall-probe.ts')];
  buildSync({ entryPoints, outfile: join(folder, 'main.js'), bundle: true, platform: 'node' });
  writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest));
  return (since) => {
    // The probe makes this file, so one that never started is an error and not a good figure.
    const lines = readFileSync(join(folder, 'stalls.txt'), 'utf8').split('\n');
    const stalls = lines.map((line) => line.split(' ').map(Number)).filter(([time]) => time >= since);
    return stalls.reduce((longest, [, stall]) => Math.max(longest, stall), 0);
  };
}
