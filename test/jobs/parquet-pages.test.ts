import { createHash } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import fc from 'fast-check';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { expect, it } from 'vitest';
import { inlineExecutor } from '../../src/engine/executor';
import { openFile } from '../../src/io/bytes/file';
import { batchesOf, openSource } from '../../src/io/formats';
import { hashOn } from '../../src/io/parquet/hash';
import { readNumberPage } from '../../src/io/parquet/number-page';
import { scratch } from '../using/folder';
import { refusal } from './tables';

it('joins pages of different lengths, across row groups and on every pass', async () => {
  const column = <T>(cell: (row: number) => T) => Array.from({ length: 30_000 }, (_, row) => cell(row));
  const columnData = [
    { name: 'plain', type: 'DOUBLE' as const, data: column((row) => row / 8) },
    { name: 'coded', type: 'DOUBLE' as const, data: column((row) => (row % 11 ? (row % 7) / 2 : null)) },
    { name: 'long', type: 'INT64' as const, data: column((row) => BigInt(row) + (row === 20_000 ? 2n ** 60n : 0n)) },
    { name: 'word', type: 'STRING' as const, data: column((row) => `w${row % 5}`) },
  ];
  const bytes = new Uint8Array(parquetWriteBuffer({ columnData, pageSize: 5000, rowGroupSize: 26_000 }));
  const source = await openSource(scratch().write('pages.parquet', bytes), {});
  const expected = column((row) => columnData.map(({ data }) => data[row]).join());
  for (let pass = 0; pass < 2; pass++) {
    const found = [];
    for await (const batch of batchesOf(source)) found.push(...batch.rows().map((cells) => cells.join()));
    expect(found).toEqual(expected);
  }
});

it('hashes a large file as a task, and only as it was when opened', async () => {
  const path = scratch().write('any', 'abc');
  const large = { ...(await openFile(path, {})), size: 1e9 };
  expect(await hashOn(large, inlineExecutor)).toBe(createHash('sha256').update('abc').digest('hex'));
  appendFileSync(path, 'd');
  expect((await refusal(hashOn(large, inlineExecutor))).diagnostic.code).toBe('file-changed');
});

it('reads back any column of numbers, whatever its runs, gaps, encoding and codec', async () => {
  const cell = fc.option(fc.oneof(fc.integer({ min: 0, max: 3 }), fc.integer({ min: -1e6, max: 1e6 })));
  const runs = fc.array(fc.tuple(cell, fc.constantFrom(1, 1, 1, 9, 200)), {
    minLength: 1,
    maxLength: 400,
    size: 'max',
  });
  const layout = fc.record({
    encoding: fc.constantFrom('PLAIN' as const, 'RLE_DICTIONARY' as const),
    codec: fc.constantFrom('UNCOMPRESSED' as const, 'SNAPPY' as const),
    nullable: fc.boolean(),
  });
  const check = fc.asyncProperty(runs, layout, async (all, { encoding, codec, nullable }) => {
    const data = all.flatMap(([value, times]) => Array(times).fill(value === null ? (nullable ? null : 0) : value / 4));
    const columnData = [{ name: 'x', type: 'DOUBLE' as const, data, nullable, encoding }];
    const bytes = new Uint8Array(parquetWriteBuffer({ columnData, codec, pageSize: 9000 }));
    const found = [];
    for await (const batch of batchesOf(await openSource(scratch().write('x.parquet', bytes), {})))
      found.push(...batch.rows().flat());
    expect(found).toEqual(data);
  });
  await fc.assert(check, { seed: 1, numRuns: 25 });
});

it('reads a version 1 page, and refuses one that is cut short or has an unknown code', () => {
  const read = (bytes: number[], size = 8) =>
    readNumberPage(
      { view: new DataView(Uint8Array.from(bytes).buffer), offset: 0 },
      {
        type: 'DATA_PAGE',
        compressed_page_size: bytes.length,
        uncompressed_page_size: bytes.length,
        data_page_header: { num_values: 9, encoding: 'RLE_DICTIONARY' },
      } as never,
      { type: 'DOUBLE', codec: 'UNCOMPRESSED', element: { repetition_type: 'OPTIONAL' } } as never,
      Float64Array.from({ length: size }, (_, code) => 10 * code),
    );
  // The levels are a run of one null and a run of eight values. The codes 0 to 7 follow, packed in three bits each.
  const page = [4, 0, 0, 0, 2, 0, 16, 1, 3, 3, 0b10001000, 0b11000110, 0b11111010];
  expect([...read(page)!]).toEqual([NaN, 0, 10, 20, 30, 40, 50, 60, 70]);
  expect(() => read(page.slice(0, -1))).toThrow('ends before');
  expect(() => read(page, 7)).toThrow('not in its dictionary');
});
