import { createHash } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { expect, it } from 'vitest';
import { inlineExecutor } from '../../src/engine/executor';
import { openFile } from '../../src/io/bytes/file';
import { batchesOf, openSource } from '../../src/io/formats';
import { hashOn } from '../../src/io/parquet/hash';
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
