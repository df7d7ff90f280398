import { linkSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeEach, expect, it } from 'vitest';
import { saveFile } from '../../src/io/save';

let folder;
let old;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'evenkeel-'));
  old = join(folder, 'old.txt');
  writeFileSync(old, 'old');
  return () => rmSync(folder, { recursive: true });
});

it('replaces a file only with force', async () => {
  await expect(saveFile(old, 'new')).rejects.toThrow(/already exists/);
  await saveFile(old, ['n', Buffer.from('ew')], { force: true });
  expect(readFileSync(old, 'utf8')).toBe('new');
  expect(readdirSync(folder)).toEqual(['old.txt']);
});

it('never replaces an input, under any name', async () => {
  linkSync(old, join(folder, 'alias.txt'));
  await expect(saveFile(join(folder, 'alias.txt'), 'new', { force: true, inputs: [old] })).rejects.toThrow(/an input/);
});

it.each(['fails', 'is cancelled'])('leaves things as they were when the content %s midway', async (how) => {
  const cancellation = new AbortController();
  async function* content() {
    yield 'half';
    if (how === 'fails') throw new Error('broken');
    cancellation.abort();
    yield 'more';
  }
  await expect(saveFile(old, content(), { force: true, signal: cancellation.signal })).rejects.toThrow(/broken|abort/);
  expect(readFileSync(old, 'utf8')).toBe('old');
  expect(readdirSync(folder)).toEqual(['old.txt']);
});

it('spares a file that appears during the write', async () => {
  const path = join(folder, 'new.txt');
  function* content() {
    writeFileSync(path, 'theirs');
    yield 'ours';
  }
  await expect(saveFile(path, content())).rejects.toThrow(/already exists/);
  expect(readFileSync(path, 'utf8')).toBe('theirs');
});

it('names a missing folder, and a folder in the file’s place', async () => {
  await expect(saveFile(join(folder, 'no', 'x.txt'), '')).rejects.toThrow(/its folder does not exist/);
  await expect(saveFile(folder, '', { force: true })).rejects.toThrow(/is a folder/);
});
