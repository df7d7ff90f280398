import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Section } from '../support/command';
import { code, megabytes, paragraphs, seconds, table, times } from '../support/markdown';
import { runOurs, TWO_THREADS } from '../support/ours';
import { cacheFolder, runPython } from '../support/python';
import { inScratchFolder } from '../support/scratch';

const RUNS = 3;
const TABLES = {
  'numbers.parquet': '284,807 × 30',
  'numbers.csv': '284,807 × 30',
  'numbers.csv.gz': '284,807 × 30',
  'numbers.xlsx': '20,000 × 30',
};
const OUTPUTS = ['csv', 'csv.gz', 'xlsx', 'parquet'];

const pandas = (...args: string[]): string => runPython('formats.py', ...args);
function fastest(run: () => string, ...figures: string[]): number[] {
  const results = Array.from({ length: RUNS }, () => JSON.parse(run()));
  return figures.map((figure) => Math.min(...results.map((result) => result[figure])));
}

function reading(folder: string): string {
  const script = join(__dirname, '../support/timed-read.mjs');
  const rows = Object.entries(TABLES).map(([name, size]) => {
    const path = join(folder, name);
    const [theirs] = fastest(() => pandas('read', path), 'seconds');
    const ours = fastest(
      () => execFileSync(process.execPath, [script, path], { encoding: 'utf8' }),
      'seconds',
      'warmSeconds',
    );
    return [code(name), size, ...[theirs, ...ours].map(seconds), ...ours.map((own) => times(theirs / own))];
  });
  return table(['Reading', 'Cells', 'pandas s', 'Cold s', 'Warm s', 'Cold ratio', 'Warm ratio'], rows);
}

function streaming(folder: string, model: string, scratch: string): string {
  const rows = [1, 4].map((copies) => {
    const options = { out: join(scratch, 'streamed.parquet'), force: true, ...TWO_THREADS };
    const cost = runOurs('predict', model, join(folder, `groups-${copies}.parquet`), options);
    return [`${copies} × 284,807 rows`, seconds(cost.seconds), megabytes(cost.peakBytes)];
  });
  return table([`${code('predict')}, Parquet to Parquet`, 'Seconds', 'Peak MB'], rows);
}

/** The check throws if pandas finds any cell changed. */
function checking(folder: string, model: string, scratch: string): string {
  for (const input of ['mixed.parquet', 'mixed.csv']) {
    for (const ending of OUTPUTS) {
      const out = join(scratch, `checked.${ending}`);
      runOurs('predict', model, join(folder, input), { out, force: true });
      pandas('check', join(folder, 'mixed.parquet'), out);
    }
  }
  const endings = OUTPUTS.map((ending) => code(`.${ending}`)).join(', ');
  return `pandas reads the input's cells back from ${endings}, whether the input was Parquet or CSV. The table has 19-digit identifiers, leading zeros, formulas as text, line breaks, timestamps, booleans and gaps.`;
}

/** Reading beside pandas, each the fastest of a few fresh processes. It makes its own tables. */
export const formats: Section = () => {
  const folder = cacheFolder('formats');
  if (!existsSync(join(folder, 'mixed.csv'))) pandas('make', folder);
  return inScratchFolder((scratch) => {
    const model = join(scratch, 'model.json');
    runOurs('train', join(folder, 'numbers.parquet'), { method: 'naive-bayes', out: model, ...TWO_THREADS });
    return paragraphs(reading(folder), streaming(folder, model, scratch), checking(folder, model, scratch));
  });
};
