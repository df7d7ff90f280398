import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { csv, data, read, refusal, table } from './tables';

/** The cells of one column as they are read. */
const column = async (cells: unknown[], options = {}) =>
  (await read(csv(cells.length, { x: (i) => cells[i], y: (i) => i % 2 }), { header: true, ...options }))[0].slice(1);
const times = <T>(count: number, cell: (i: number) => T): T[] => Array.from({ length: count }, (_, i) => cell(i));
const MEASURED = times(20, (i) => 10 + i);
const codesOf = ({ diagnostics }) => diagnostics.map(({ code }) => code);

describe('cells', () => {
  it('keeps limits in their place among measurements', async () => {
    const cells = await column(['>200', '< 5', '<0.5', '>=200', '≤5', '>-3', ...MEASURED]);
    expect(cells).toEqual([201, 4, 0.4, 200, 5, -2, ...MEASURED]);
  });

  it.each([[['>7', '>8', '6', '>7']], [['<=50K', '>50K', '>50K']], [['<30', '>30', '<30']]])(
    'keeps the bands %j as categories',
    async (cells) => expect(await column(cells)).toEqual(cells),
  );

  it('takes repeated codes for categories, and one slip for a missing number', async () => {
    const numbers = times(200, (i) => 400 + i);
    expect((await column(['V45', 'V57', 'E880.1', ...numbers])).slice(2, 4)).toEqual(['E880.1', '400']);
    expect((await column(['V45', ...numbers])).slice(0, 2)).toEqual([null, 400]);
  });

  it.each([
    [['NA', 'EU', 'APAC', ''], 'NA'],
    [['NA', 'Europe', 'Asia'], null],
    [['NA', 'YES', 'NO'], null],
    [['NA', '1', '2'], null],
  ])('reads NA in %j as %j', async (cells, first) => expect((await column(cells))[0]).toBe(first));

  it('reads True as 1, and the accounting dash as 0', async () => {
    expect(await column(['True', 'True', '1', '0', 'false', 'false'])).toEqual([
      'True',
      'True',
      'True',
      'false',
      'false',
      'false',
    ]);
    expect((await column(['TRUE', ...MEASURED]))[0]).toBe(1);
    expect(await column([' $-   ', '$12.50', '- €', '-'])).toEqual([0, 12.5, 0, null]);
  });

  it.each([
    ['20190109', '2019-01-09'],
    ['Wed Jan  9 13:05:00 2019', '2019-01-09T13:05Z'],
    ['Wed Jan 09 13:05:00 +0100 2019', '2019-01-09T12:05Z'],
    ['09JAN2019:13:05:00', '2019-01-09T13:05Z'],
    ['Jan-15', '2015-01-01'],
  ])('reads the date %s', async (cell, date) =>
    expect(await column([cell, cell])).toEqual(times(2, () => Date.parse(date))),
  );

  it('leaves eight-digit numbers alone unless they are dates', async () =>
    expect(await column([20190109, 20191345, 20190231])).toEqual([20190109, 20191345, 20190231]));

  it('counts as missing what the user lists', async () => {
    const missing = ['-999', 'Not asked'];
    expect(await column(['-999.0', 'not asked', 5, 6], { missing })).toEqual([null, null, 5, 6]);
    expect(await column(['-999', 'NOT ASKED', 'a', 'b'], { missing })).toEqual([null, null, 'a', 'b']);
  });

  it('reports unreadable cells and merged labels', async () => {
    const text = csv(40, { x: (i) => (i === 3 ? 'oops' : i % 7), y: (i) => (i === 0 ? 'YES' : i % 4 ? 'no' : 'yes') });
    expect((await data(text)).diagnostics).toMatchObject([
      { code: 'spellings-merged', params: { column: 'y', cells: 1, cell: 'YES', label: 'yes' } },
      { code: 'parse-failures', severity: 'warning', params: { column: 'x', cell: 'oops', line: 5 } },
    ]);
  });
});

describe('the target', () => {
  const classes = async (labels: string[]) => {
    const { summary } = await data(csv(24, { x: (i) => i % 5, y: (i) => labels[i % labels.length] }));
    return summary.classes.map(({ label, rows }) => `${label}: ${rows}`);
  };

  it.each([
    [
      ["'-1'", "'-1'", "'1'"],
      ['-1: 16', '1: 8'],
    ],
    [
      ['x', '', ''],
      ['(blank): 16', 'x: 8'],
    ],
    [
      ['1', '', ''],
      ['(blank): 16', '1: 8'],
    ],
    [
      ['x', 'o', 'o', ''],
      ['o: 12', 'x: 6'],
    ],
    [
      ['EU', 'US', 'US', 'NA'],
      ['US: 12', 'EU: 6'],
    ],
  ])('has the classes of %j', async (labels, expected) => expect(await classes(labels)).toEqual(expected));

  it('warns that blank is a class', async () =>
    expect(codesOf(await data(csv(9, { x: (i) => i % 5, y: (i) => (i % 3 ? '' : 'x') })))).toContain('blank-is-class'));
});

describe('layouts', () => {
  it.each([3, 14_997, 14_999, 70_000])('skips a footer below %i rows, and only there', async (count) => {
    const text = csv(count, { a: () => 1.125, b: (i) => i % 2 });
    const { lines, notes } = await table(`${text}\n(some rows affected)\nCompletion time: noon\n`);
    expect(lines).toHaveLength(count);
    expect(notes).toMatchObject([{ code: 'footer-skipped', params: { count: 2, line: count + 3 } }]);
    expect((await refusal(table(`${text}a remark\n1,1\n`))).line).toBe(count + 2);
    expect((await refusal(table(`${text}1.12`))).line).toBe(count + 2);
  });

  it.each([
    `"a" "y"\n${times(9, (i) => `"car ${i}" ${i % 4} "${i % 3 ? 'no' : 'yes'}"\n`).join('')}`,
    'a,y\n4,1.5,no\n9,2,yes\n2,7,no\n',
  ])('reads the row names of %j', async (text) => {
    const { summary } = await data(text);
    expect(summary).toMatchObject({ target: 'y', features: [{ name: 'a' }], excluded: [{ reason: 'row number' }] });
  });

  it('keeps months and bands in a header as names', async () =>
    expect((await read('Jan-15,Feb-15,<18\n1,2,3\n4,5,6\n')).map(([name]) => name)).toEqual([
      'Jan-15',
      'Feb-15',
      '<18',
    ]));

  it('shows a guessed encoding, and never calls such text binary', async () => {
    const bytes = iconv.encode(csv(30, { город: (i) => ['Москва', 'Тверь'][i % 2], y: (i) => i % 2 }), 'windows-1251');
    const found = await table(bytes).then(
      ({ notes }) => notes[0],
      ({ diagnostic }) => diagnostic,
    );
    expect(found.code).toMatch(/^(?:encoding-guessed|wrong-encoding)$/);
    expect((await table(bytes, { encoding: 'windows-1251' })).notes).toEqual([]);
  });
});

describe('ARFF', () => {
  const arff = (types: string[], rows: string) =>
    `@relation r\n${types.map((type, i) => `@attribute c${i} ${type}\n`).join('')}@data\n${rows}`;

  it('tells apart declared values that differ in case', async () => {
    const text = arff(['real', '{hid, hId}'], '1,hid\n2,hId\n5,hid\n3,hid\n');
    expect((await data(text, { positive: 'hid' })).summary.classes).toEqual([
      { label: 'hId', rows: 1 },
      { label: 'hid', rows: 3 },
    ]);
  });

  it.each([
    ['"yy-MM-dd"', '19-01-09', '2019-01-09'],
    ['yyyyMMddHHmm', '201901091305', '2019-01-09T13:05Z'],
    [`"d MMM yyyy 'at' h:mm a"`, '"9 Jan 2019 at 1:05 PM"', '2019-01-09T13:05Z'],
  ])('obeys the date pattern %s', async (pattern, cell, date) =>
    expect((await read(arff([`date ${pattern}`, 'real'], `${cell},1\n`)))[0]).toEqual(['c0', Date.parse(date)]),
  );

  it('reads values between tabs or spaces, and a comment after a sparse row', async () => {
    const rows = "1\ta\tb\n2 'a b' 'c, d' % why\n3, a b, c\n{0 4, 1 '}', 2 e} % why, not\n";
    expect(await read(arff(['real', 'string', 'string'], rows))).toEqual([
      ['c0', 1, 2, 3, 4],
      ['c1', 'a', 'a b', 'a b', '}'],
      ['c2', 'b', 'c, d', 'c', 'e'],
    ]);
  });
});
