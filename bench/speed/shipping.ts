// What is done with a saved model: `check` and `export` beside `predict`, and the manual's example in Python.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatCount } from '../../src/diagnostics/wording';
import type { Section } from '../support/command';
import { code, megabytes, seconds, table, times } from '../support/markdown';
import { runOurs, TARGET, TWO_THREADS } from '../support/ours';
import { runPython } from '../support/python';
import { inScratchFolder } from '../support/scratch';
import { tablePath } from '../support/tables';
import { SPEED_SETS } from './pair';

const root = join(__dirname, '../..');
const TOLERANCE = 1e-5;

export const shipping: Section = (run) => {
  const rows = run.sets(SPEED_SETS).flatMap((set) =>
    run.methods(['logistic', 'random-forest']).map((method) =>
      inScratchFolder((folder) => {
        console.error(`ours  ${set} ${method}`);
        const [model, data] = [join(folder, 'model.json'), tablePath(run, set)];
        const training = { ...TARGET, exclude: ['fold'], method, out: model, ...TWO_THREADS };
        runOurs('train', tablePath(run, set, 'test'), training);
        const predicted = runOurs('predict', model, data, { out: join(folder, 'predicted.csv'), ...TWO_THREADS });
        const checked = runOurs('check', model, data, TWO_THREADS);
        const exported = runOurs('exportOnnx', model, { out: join(folder, 'model.onnx') });
        const costs = [predicted, checked].flatMap((cost) => [seconds(cost.seconds), megabytes(cost.peakBytes)]);
        return [set, code(method), ...costs, times(checked.seconds / predicted.seconds), seconds(exported.seconds)];
      }),
    ),
  );
  return table(['Table', 'Method', '`predict` s', 'MB', '`check` s', 'MB', 'Ratio', '`export` s'], rows, 2);
};

/** Runs the example in docs/onnx.md as it is written there, and fails unless it answers as `predict` does. */
export const onnxExample: Section = (run) => {
  const sample = join(root, 'samples', 'machine-failures.csv');
  const rows = run.methods(['auto', 'random-forest', 'logistic']).map((method) =>
    inScratchFolder((folder) => {
      const [model, data, out] = ['model.json', 'new.csv', 'predicted.csv'].map((name) => join(folder, name));
      runOurs('train', sample, { method, out: model, ...TWO_THREADS });
      runOurs('exportOnnx', model, { out: join(folder, 'model.onnx') });
      writeFileSync(data, withGaps(readFileSync(sample, 'utf8')));
      runOurs('predict', model, data, { out });
      const ours = cellsOf(readFileSync(out, 'utf8')).slice(1);
      const theirs: [number, string][] = JSON.parse(runPython('example.py', join(root, 'docs', 'onnx.md'), folder));
      const gap = Math.max(...ours.map((cells, row) => Math.abs(Number(cells.at(-2)) - theirs[row][0])));
      if (!(gap <= TOLERANCE) || ours.some((cells, row) => cells.at(-1) !== theirs[row][1]))
        throw new Error(`The manual's example answers differently for ${method}, by up to ${gap}.`);
      return [code(method), formatCount(ours.length), gap.toExponential(1)];
    }),
  );
  return table(['Method', 'Rows', 'Largest difference from `predict`'], rows);
};

const cellsOf = (text: string): string[][] =>
  text
    .trim()
    .split('\n')
    .map((line) => line.split(','));

/** Makes about one cell in twenty missing, in both of the spellings that the example knows. */
function withGaps(text: string): string {
  const [header, ...rows] = cellsOf(text);
  const gapped = rows.map((cells, row) => cells.map((cell, column) => ['', '?'][(row + 7 * column) % 41] ?? cell));
  return [header, ...gapped].map((cells) => `${cells.join()}\n`).join('');
}
