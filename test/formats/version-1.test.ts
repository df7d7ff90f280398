// The files in version-1/ are as the first release saved them. They never change: every later release must open them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { loadModel, parseReportFile, predict } from '../../src/index';

const pathOf = (name) => join(__dirname, 'version-1', name);
const { rows, probabilities } = JSON.parse(readFileSync(pathOf('predictions.json'), 'utf8'));

it.each(['binary', 'multi-class', 'study'])('a %s report opens whole', (name) => {
  const text = readFileSync(pathOf(`${name}.evenkeel.json`), 'utf8');
  expect(parseReportFile(text)).toMatchObject(JSON.parse(text));
});

it.each(Object.keys(probabilities))('a model of %s predicts as it did', async (method) => {
  const predicted = await predict(await loadModel(pathOf(`${method}.evenkeel-model.json`)), rows, { threads: 1 });
  expect(predicted.rows.map((row) => row.probability)).toEqual(probabilities[method].map((p) => expect.closeTo(p, 9)));
});

it('a model gives reasons against the scored rows, and says so', async () => {
  const listed = await predict(pathOf('auto.evenkeel-model.json'), rows, { top: 1, reasons: 1, threads: 1 });
  expect(listed.rows[0].probability).toBeCloseTo(Math.max(...probabilities.auto), 9);
  expect(Object.keys(rows[0])).toContain(listed.rows[0].reason_1.split(' is ')[0]);
  expect(listed.diagnostics.map(({ code }) => code)).toContain('reasons-against-file');
});
