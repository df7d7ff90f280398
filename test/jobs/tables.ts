import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect } from 'vitest';
import { InputError } from '../../src/diagnostics/diagnostic';
import { inlineExecutor } from '../../src/engine/executor';
import { readTable } from '../../src/io/table/read-table';
import { loadDataset, openWhole } from '../../src/jobs/loading/load';

const folder = mkdtempSync(join(tmpdir(), 'evenkeel-tables-'));
afterAll(() => rmSync(folder, { recursive: true }));

export function saved(content, name = 'data.csv') {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const sourceOf = (content) =>
  typeof content === 'string' ? { name: 'data.csv', text: content } : Array.isArray(content) ? content : saved(content);
export const table = async (content, options = {}) =>
  readTable(await openWhole(sourceOf(content), options, {}), { executor: inlineExecutor, asText: options.categorical });
export const load = async (source, options = {}, control = {}) =>
  loadDataset(await openWhole(source, options, control), options, inlineExecutor, control);
export const data = (content, options = {}) => load(sourceOf(content), options);

/** A column's cells as numbers, words and nulls. */
export const cellsOf = ({ values, levels }) =>
  [...values].map((value) => (Number.isNaN(value) ? null : levels.length ? levels[value] : value));

export async function read(content, options = {}) {
  return (await table(content, options)).columns.map((column) => [column.name, ...cellsOf(column)]);
}

/** CSV text with `count` rows, from a function of the row number for each column. */
export function csv(count, columns) {
  const rows = Array.from({ length: count }, (_, row) =>
    Object.values<(row: number) => unknown>(columns).map((cell) => cell(row)),
  );
  return [Object.keys(columns), ...rows].map((row) => `${row.join(',')}\n`).join('');
}

export async function refusal(attempt) {
  const error = await attempt.then(
    () => undefined,
    (reason) => reason,
  );
  expect(error).toBeInstanceOf(InputError);
  return error;
}
