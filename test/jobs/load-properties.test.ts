import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, it } from 'vitest';
import { InputError } from '../../src/diagnostics/diagnostic';
import { data, read } from './tables';

const WORDS = ['red', 'dark blue', 'Köln', 'a, b', 'x; y', 'p|q', 'say "hi"', 'two\nlines', '<b>', '__proto__'];
const KINDS = {
  // Quarters always show which mark is the decimal one.
  amount: fc.integer({ min: -9e6, max: 9e6 }).map((whole) => whole + 0.25),
  count: fc.integer({ min: 0, max: 999 }),
  word: fc.constantFrom(...WORDS),
  day: fc
    .tuple(fc.integer({ min: 0, max: 11 }), fc.integer({ min: 13, max: 28 }))
    .map(([month, day]) => Date.UTC(2024, month, day)),
};

const tables = fc
  .tuple(
    fc.array(fc.constantFrom(...Object.keys(KINDS)), { minLength: 1, maxLength: 5 }),
    fc.integer({ min: 3, max: 12 }),
  )
  .chain(([kinds, rows]) =>
    fc.tuple(
      ...['amount', ...kinds].map((kind, column) => {
        const cell = column === 0 ? KINDS.amount : fc.option(KINDS[kind], { freq: 6 });
        return fc.array(cell, { minLength: rows, maxLength: rows }).map((cells) => ({ kind, cells }));
      }),
    ),
  );

const styles = fc.record({
  separator: fc.constantFrom(',', ';', '\t', '|'),
  lineEnds: fc.subarray(['\n', '\r\n', '\r'], { minLength: 1 }),
  numbers: fc.constantFrom('en-US', 'de-DE', 'fr-FR'),
  grouped: fc.boolean(),
  dates: fc.constantFrom('sv-SE', 'en-GB', 'en-US', 'de-DE'),
  missing: fc.constantFrom('', ' ', 'NA', 'N/A', '?', 'null', '#DIV/0!'),
  quoteAll: fc.boolean(),
  pad: fc.constantFrom('', ' '),
  above: fc.constantFrom('', 'sep', 'Quarterly export'),
  blankRows: fc.boolean(),
  trailing: fc.boolean(),
  encoding: fc.constantFrom('utf-8', 'utf-16le', 'utf-16be'),
  addBOM: fc.boolean(),
});

function write(columns, style) {
  const numbers = new Intl.NumberFormat(style.numbers, { useGrouping: style.grouped });
  const dates = new Intl.DateTimeFormat(style.dates, { timeZone: 'UTC' });
  const spell = (kind, value) =>
    value === null ? style.missing : kind === 'word' ? value : (kind === 'day' ? dates : numbers).format(value);
  const wrap = (cell) =>
    style.pad +
    (style.quoteAll || /["\n]/.test(cell) || cell.includes(style.separator) ? `"${cell.replaceAll('"', '""')}"` : cell);
  const rows = columns[0].cells.map((_, row) => columns.map(({ kind, cells }) => spell(kind, cells[row])));
  const lines = [columns.map((_, column) => `c${column}`), ...rows].map(
    (row) => row.map(wrap).join(style.separator) + (style.trailing ? style.separator : ''),
  );
  if (style.blankRows) lines.splice(2, 0, '');
  if (style.above) lines.unshift(style.above === 'sep' ? `sep=${style.separator}` : style.above);
  const text = lines.map((line, index) => line + style.lineEnds[index % style.lineEnds.length]).join('');
  return iconv.encode(text, style.encoding, { addBOM: style.addBOM });
}

it('reads back random tables however they are saved', async () => {
  const property = fc.asyncProperty(tables, styles, async (columns, style) => {
    const expected = columns.map(({ cells }, column) => [
      `c${column}`,
      ...cells.map((cell) => (cell === 'two\nlines' ? 'two lines' : cell)),
    ]);
    expect(await read(write(columns, style))).toEqual(expected);
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
}, 60_000);

const ROWS = Array.from(
  { length: 12 },
  (_, i) => `${i * 1.5},"town ${i % 3}",2024-01-${10 + i},${i % 4 ? 'no' : 'yes'}\n`,
).join('');
const ARFF =
  "@relation r\n@attribute x real\n@attribute 't n' string\n@attribute d date\n@attribute y {no,yes}\n@outputs y\n@data\n{0 1, 3 yes}\n";
const damage = fc.array(
  fc.tuple(
    fc.nat(),
    fc.nat(30),
    fc.oneof(
      fc.constantFrom(...'"\',;\n\r{}@%\\ ').map((mark) => Buffer.from(mark)),
      fc.uint8Array({ maxLength: 4 }),
    ),
  ),
  { minLength: 1, maxLength: 5 },
);

it.each([
  ['CSV', `x,town,day,y\n${ROWS}`],
  ['ARFF', ARFF + ROWS],
])(
  'gives a result or a clear error for damaged %s',
  async (_, text) => {
    const outcomes = new Set();
    const property = fc.asyncProperty(damage, async (edits) => {
      const splice = (bytes, [place, cut, added]) => {
        const at = place % (bytes.length + 1);
        return Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + (cut > 20 ? cut : cut % 2))]);
      };
      const outcome = await data(edits.reduce(splice, Buffer.from(text))).catch((error) => error);
      outcomes.add(outcome instanceof Error);
      if (outcome instanceof Error) {
        if (!(outcome instanceof InputError)) throw outcome;
        expect(outcome.message).not.toMatch(/undefined|NaN|\n/);
      } else for (const { values } of outcome.data.columns) expect(values.length).toBe(outcome.summary.rows);
    });
    await fc.assert(property, { seed: 2, numRuns: 150 });
    expect(outcomes.size).toBe(2);
  },
  60_000,
);
