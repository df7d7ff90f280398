import { expect, it } from 'vitest';
import { InputError, messageOf } from '../../src/diagnostics/diagnostic';
import { evaluate } from '../../src/index';
import { nameAsFlag } from '../../src/protocol/command-line';
import { nameAsLabel } from '../../src/protocol/option-text';
import { sampleRows } from '../jobs/sample-rows';
import { table } from '../jobs/tables';

it('names an option as each front end does', async () => {
  const error = await evaluate({ name: 'a.csv', text: 'day,y\n01/02/2024,no\n03/04/2024,yes\n' }).catch(
    (fault) => fault,
  );
  expect(error).toMatchObject({
    line: 2,
    diagnostic: { code: 'ambiguous-date', severity: 'error', params: { column: 'day' } },
  });
  const remedies = [error.message, messageOf(error, nameAsFlag), messageOf(error, nameAsLabel)].map(
    (text) => text.split('with ')[1],
  );
  expect(remedies).toEqual([
    "`dateOrder: 'dmy'` or `dateOrder: 'mdy'`.",
    '--date-order dmy or --date-order mdy.',
    '“Date order”.',
  ]);
});

it('leaves a flag in a user’s own text alone', () => {
  const error = new InputError('no-such-column', { column: 'a --target', name: 'exclude', columns: ['b'] });
  expect(messageOf(error, nameAsLabel)).toBe('There is no column "a --target" for “Columns”. The columns are "b".');
});

it('saves a code beside each of a report’s warnings and notes', async () => {
  const rows = sampleRows(60).map((row, id) => ({ id, ...row }));
  const { warnings, diagnostics, methods } = await evaluate(rows, {
    methods: ['cbu'],
    set: { cbu: { maxK: 2 } },
    threads: 1,
  });
  expect(diagnostics).toMatchObject([
    { code: 'column-left-out', params: { column: 'id' } },
    { code: 'few-positives', severity: 'warning' },
    { code: 'no-leak', severity: 'passed' },
    { code: 'target-guessed' },
  ]);
  expect(warnings).toEqual([expect.stringContaining('These figures mean little')]);
  expect(methods[0]).toMatchObject({
    notes: [expect.stringContaining('capped at 2')],
    diagnostics: [{ code: 'cbu-k-capped' }],
  });
});

it('reads a number in memory as that number, whatever the text beside it looks like', async () => {
  const { columns } = await table([
    { a: 1.234, b: '1,5' },
    { a: 2.345, b: '2,5' },
  ]);
  expect(columns.map(({ values }) => [...values])).toEqual([
    [1.234, 2.345],
    [1.5, 2.5],
  ]);
});
