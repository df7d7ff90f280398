import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { saveFlagged } from '../../src/jobs/flagged';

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
  await saveFlagged(path, { encoding: 'windows-1252' }, 3, join(folder, 'flagged.csv'), {});
  expect(readFileSync(join(folder, 'flagged.csv'))).toEqual(file(header, high, middle, tied));
});
