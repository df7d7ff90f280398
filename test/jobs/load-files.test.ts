import { createHash } from 'node:crypto';
import { truncateSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { csv, data, load, read, refusal, saved, table } from './tables';

const CLEAN = [
  ['size', 1.5, 2, 30],
  ['town', 'Köln', 'Genève', 'Köln'],
  ['sold', 'no', 'yes', 'no'],
];
const BODY = '1.5,Köln,no\n2,Genève,yes\n30,Köln,no\n';
const TEXT = `size,town,sold\n${BODY}`;

describe('the same table', () => {
  it.each(
    Object.entries({
      semicolons: TEXT.replaceAll(',', ';').replace('.', ','),
      pipes: TEXT.replaceAll(',', '|'),
      'aligned spaces': TEXT.replaceAll(',', '   '),
      'a sep= line': `sep=^\r\n${TEXT.replaceAll(',', '^')}`,
      'mixed line ends': TEXT.replace('\n', '\r\n').replace('no\n', 'no\r'),
      'a title': `Sales, by town\n\n${TEXT}`,
      'a padded title and export details': `Sales,,\nExported,2024-01-31\n,,\n${TEXT}`,
      comments: `# size, town, sold\n# in metres\n${TEXT}`,
      'group names': `House,House,Outcome\n${TEXT}`,
      'a code fence': `\`\`\`csv\n${TEXT}\`\`\`\n`,
      'blank rows': `\n${TEXT.replace('no\n', 'no\n\n  \n,,\n')}\n\n`,
      'trailing separators': TEXT.replaceAll('\n', ',\n'),
      'trailing separators in the rows only': `size,town,sold\n${BODY.replaceAll('\n', ',\n')}`,
      'trailing separators in the header only': `size,town,sold,,\n${BODY}`,
      'spaces around quotes': TEXT.replace(/[^,\n]+/g, ' "$&" '),
      'a repeated header': TEXT.replace('no\n', 'no\nsize,town,sold\n'),
    }),
  )('with %s', async (_, text) => expect(await read(text)).toEqual(CLEAN));

  it.each([
    ['utf-8', false],
    ['utf-8', true],
    ['utf-16le', true],
    ['utf-16le', false],
    ['utf-16be', true],
    ['windows-1252', false],
  ])('in %s, byte-order mark %s', async (encoding, addBOM) =>
    expect(await read(iconv.encode(TEXT, encoding, { addBOM }))).toEqual(CLEAN),
  );

  it('in memory', async () => {
    const rows = [1, 2, 3].map((row) => Object.fromEntries(CLEAN.map((column) => [column[0], column[row]])));
    expect(await read(rows)).toEqual(CLEAN);
    expect(
      await read([
        { a: new Date(5), b: true },
        { constructor: 1.234, d: '0,5' },
      ]),
    ).toEqual([
      ['a', 5, null],
      ['b', 'true', null],
      ['constructor', null, 1.234],
      ['d', null, 0.5],
    ]);
  });
});

describe('encodings', () => {
  it.each(['utf-8', 'windows-1252'])('finds a lone accent late in a file of %s', async (encoding) => {
    const text = csv(9000, {
      note: (i) => `the customer was at the ${i === 8990 ? 'café' : 'station'}`,
      y: (i) => i % 2,
    });
    const bytes = iconv.encode(text, encoding);
    const { columns, source } = await table(bytes);
    expect(columns[0].levels[1]).toBe('the customer was at the café');
    expect(source.sha256).toBe(createHash('sha256').update(bytes).digest('hex'));
  });

  it('obeys --encoding, and refuses bytes that do not fit it', async () => {
    const bytes = iconv.encode('a,b\nнет,1\n', 'koi8-r');
    expect((await read(bytes, { encoding: 'koi8-r' }))[0]).toEqual(['a', 'нет']);
    expect((await refusal(table(bytes, { encoding: 'klingon' }))).message).toMatch(/not a known encoding/);
    expect((await refusal(table(iconv.encode(TEXT.repeat(9), 'latin1'), { encoding: 'utf-8' }))).message).toMatch(
      /`encoding`/,
    );
  });
});

describe('headers', () => {
  const names = async (text, options = {}) => (await read(text, options)).map(([name]) => name);

  it('names the columns of a file without one, and loses no row', async () => {
    expect(await read(BODY)).toEqual(CLEAN.map(([, ...cells], index) => [`column ${index + 1}`, ...cells]));
    expect(await names('red,small,no\nblue,small,yes\nred,big,no')).toEqual(['column 1', 'column 2', 'column 3']);
    expect(await names(`4.5,1,fraud\n${'2.5,3,fine\n'.repeat(9)}`)).toEqual(['column 1', 'column 2', 'column 3']);
    expect(await names('1,5;2,5;a\n3,5;4,5;a')).toHaveLength(3);
  });

  it('knows headers of years, positions, and names that are also labels', async () => {
    expect(await names('2019,2020,sold\n5,3,1\n8,9,0')).toEqual(['2019', '2020', 'sold']);
    expect(await names('0,1,2,3\n0.5,3,1,0\n8,9,0,1')).toEqual(['0', '1', '2', '3']);
    expect(await names('amount,fraud\n5,fine\n8,fraud')).toEqual(['amount', 'fraud']);
  });

  it('obeys the options', async () => {
    expect(await names('7,3\n1,2', { header: true })).toEqual(['7', '3']);
    expect((await table(TEXT, { header: false })).lines).toHaveLength(4);
    expect(await names('a;b,c\n1;2,3', { separator: 'semicolon' })).toEqual(['a', 'b,c']);
  });

  it('makes duplicate and empty names unique', async () => {
    expect(await names('a,,a,a (2),__proto__\n1,2,3,4,5')).toEqual(['a', 'column 2', 'a (3)', 'a (2)', '__proto__']);
  });
});

describe('quotes and line numbers', () => {
  it('reads quoted separators, quotes and line breaks, and a quote inside a bare cell', async () => {
    const text = 'a,b\n"x, ""y""",1\n\n"two\r\nlines",2\n5" disk,3\n';
    expect((await read(text))[0]).toEqual(['a', 'x, "y"', 'two lines', '5" disk']);
    expect([...(await table(text)).lines]).toEqual([2, 4, 6]);
  });

  it('does not take an address of two lines for merged rows', async () => {
    expect((await read('n,at,y\n1,"Main St, 4\nUlm, DE",0\n'))[1]).toEqual(['at', 'Main St, 4 Ulm, DE']);
  });

  it('keeps records whole and counts lines across chunks', async () => {
    const text = csv(30_000, { n: (i) => i, note: (i) => ['"a,\n""b""\n"', '5" disk', ' "c"'][i % 3] }).replaceAll(
      '\n',
      '\r\n',
    );
    const { columns, lines } = await table(Buffer.from(text));
    expect(columns[0].values.every((value, row) => value === row)).toBe(true);
    expect(columns[1].levels).toEqual(['a, "b"', '5" disk', 'c']);
    expect([lines.length, lines.at(-1)]).toEqual([30_000, 50_001]);
  });
});

describe('faults', () => {
  it.each([
    ['a short row', `${TEXT}4,Bonn\n${BODY}`, 5, /2 cells, but the header has 3/],
    ['a long row', `${TEXT}4,Bonn, Beuel,no\n`, 5, /4 cells.*quotes/],
    ['an unclosed quote', `${TEXT}4,"Bonn,no\n${BODY}`, 5, /quote/],
    ['an unclosed quote before a quoted cell', `${TEXT}4,"Bonn,no\n5,"Ulm",no\n`, 5, /quote/],
    ['an unclosed quote in the header', `size,"town,sold\n${BODY}`, 1, /quote/],
    ['an unclosed quote in a long file', `${TEXT}4,"Bonn,no\n${BODY.repeat(50_000)}`, 5, /quote/],
    ['two stray quotes that would merge rows', `${TEXT}4,",no\n5,Ulm,no\n6,",yes\n`, 5, /quote/],
    ['a header that lacks a name', 'a,b,y\nfoo,bar,baz,qux\nu,v,w,x\nk,l,m,n\n', 2, /4 cells, but the header has 3/],
    ['a cell past the limit', `${TEXT}4,${'x'.repeat(1_000_001)},no\n`, 5, /1,000,000 characters/],
    ['too many columns', `${'a,'.repeat(20_000)}a\n`, 1, /20,001 columns/],
    ['a line without end', 'x'.repeat(17_000_000), 1, /limit for a row/],
  ])('names the line of %s', async (_, text, line, message) => {
    expect(await refusal(table(text))).toMatchObject({ line, message: expect.stringMatching(message) });
  });

  it.each([
    [Buffer.alloc(0), /is empty/],
    [Buffer.from('\n \n,,\n'), /is empty/],
    [Buffer.from('a,b\n'), /no rows/],
    [Buffer.from('[{"a": 1, "b": 2}]'), /JSON/],
    [Buffer.from('PK\x03\x04abc'), /damaged: its end is missing/],
    [gzipSync(gzipSync(TEXT)), /another archive/],
    [Buffer.from(Array.from({ length: 3000 }, (_, i) => (i * i * 31 + i) % 256)), /binary/],
    [Buffer.alloc(3000), /binary/],
    [Buffer.from('a\n1\n0\n'), /only one column/],
  ])('names the cause for file %#', async (bytes, message) =>
    expect((await refusal(data(bytes))).message).toMatch(message),
  );

  it('names a missing file and a folder', async () => {
    expect((await refusal(load('nowhere.csv'))).message).toMatch(/nowhere.csv does not exist/);
    expect((await refusal(load(tmpdir()))).message).toMatch(/is a folder/);
  });

  // Only there does a file of holes take no room.
  it.runIf(process.platform === 'linux')('refuses a file past the byte limit without reading it', async () => {
    const path = saved(TEXT, 'huge.csv');
    truncateSync(path, 9 * 2 ** 30);
    expect((await refusal(load(path))).message).toMatch(/9.0 GB, over the limit of 8 GB/);
  });

  it('reports progress and stops when cancelled', async () => {
    const cancel = new AbortController();
    const fractions = [];
    const onProgress = ({ fraction }) => (fractions.push(fraction), cancel.abort(new Error('Enough')));
    const loading = load(saved(TEXT + BODY.repeat(40_000)), {}, { signal: cancel.signal, onProgress });
    await expect(loading).rejects.toThrow('Enough');
    expect(fractions).toHaveLength(1);
    expect(fractions[0]).toBeLessThan(0.5);
  });
});

describe('ARFF and KEEL', () => {
  const HEAD =
    "% note\n@RELATION r\n@attribute 'the size' real [0, 9]\n@attribute grade{1,2,NA}\n@attribute note string\n@attribute c {no, yes}\n@data\n";

  it('reads quotes, comments, declared categories and sparse rows', async () => {
    expect(await read(`${HEAD}1.5, 2, 'a, \\'b\\'', no % why\n% skip\n?,NA,"50%",yes\n{0 3, 2 'x, y'}\n`)).toEqual([
      ['the size', 1.5, null, 3],
      ['grade', '2', 'NA', '1'],
      ['note', "a, 'b'", '50%', 'x, y'],
      ['c', 'no', 'yes', 'no'],
    ]);
  });

  it('obeys @inputs and @outputs', async () => {
    const attributes = ['kind {a, b}', 'x real', 'z real', 'class {p, n}']
      .map((text) => `@attribute ${text}\n`)
      .join('');
    const { summary } = await data(
      `@relation r\n${attributes}@inputs x, class\n@outputs kind\n@data\na,1.5,1,p\nb,2,2,n\nb,3,1,p\n`,
    );
    expect(summary).toMatchObject({
      target: 'kind',
      positiveLabel: 'a',
      excluded: [{ name: 'z', reason: 'not listed in @inputs' }],
    });
  });

  it.each([
    [`${HEAD}1,2,no\n`, 8],
    [`${HEAD}1,2,'open,no\n`, 8],
    [`${HEAD}{9 1}\n`, 8],
    [HEAD.replace('string', 'relational'), 5],
  ])('names the line of fault %#', async (text, line) => expect((await refusal(table(text))).line).toBe(line));
});
