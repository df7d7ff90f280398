// The default run as a whole command, beside the last release's.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Section } from '../support/command';
import { megabytes, paragraphs, seconds, table, times } from '../support/markdown';
import { geometricMean } from '../support/means';
import type { Cost } from '../support/ours';
import { LAST_RELEASE, releasedCommand } from '../support/release';
import { tablePath } from '../support/tables';
import { speedUp } from './pair';

const PRINT_PEAK = 'data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))';

function timeCommand(command: string, args: readonly string[]): Cost {
  const start = performance.now();
  const flags = ['--target', 'class', '--threads', '2'];
  const { status, stderr } = spawnSync(
    process.execPath,
    ['--import', PRINT_PEAK, command, 'evaluate', ...args, ...flags],
    { encoding: 'utf8' },
  );
  if (status !== 0) throw new Error(stderr);
  return { seconds: (performance.now() - start) / 1000, peakBytes: 1024 * Number(stderr.trim().split('\n').at(-1)) };
}

export const defaultRun: Section = (run) => {
  if (run.methods(['default']).length === 0) return '';
  const folder = join(run.data, 'business');
  const business = readdirSync(folder).map((file) => basename(file, '.csv'));
  const measured = run.sets([...business, 'large']).map((set) => {
    console.error(`both  ${set} the default run`);
    const args = set === 'large' ? [tablePath(run, set), '--exclude', 'fold'] : [join(folder, `${set}.csv`)];
    const [peer, ours] = [releasedCommand(), join(__dirname, '../../dist/cli.js')].map((one) => timeCommand(one, args));
    return { set, peer, ours };
  });
  if (measured.length === 0) return '';
  const rows = measured.map(({ set, peer, ours }) => [
    set,
    ...[peer, ours].map((cost) => seconds(cost.seconds)),
    times(speedUp({ peer, ours })),
    ...[peer, ours].map((cost) => megabytes(cost.peakBytes)),
  ]);
  const { version } = LAST_RELEASE;
  return paragraphs(
    table(['Table', `${version} s`, 'Our s', 'Ratio', `${version} MB`, 'Our MB'], rows),
    `Geometric mean ${times(geometricMean(measured.map(speedUp)))}.`,
  );
};
