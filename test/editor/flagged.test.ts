import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { flaggedRows } from '../../src/extension/thread/flagged';

test('flagged rows come likeliest first, in their file’s encoding, separator and decimal mark', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'evenkeel-flagged-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = (...lines: string[]) => Buffer.from(lines.map((line) => `${line}\r\n`).join(''), 'latin1');
  const [header, low, middle, high, tied] = [
    'nom;probability;prediction',
    'Zoé;9e-7;non',
    'René;0,25;résilié',
    `"'=A1; fils";0,9;résilié`,
    'Noël;0,25;résilié',
  ];
  const path = join(folder, 'predictions.csv');
  writeFileSync(path, file(header, low, middle, high, tied));
  expect(await buffer(flaggedRows(path, { encoding: 'windows-1252' }, 3))).toEqual(file(header, high, middle, tied));
});
