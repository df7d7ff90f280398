import { linkSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { rename, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { autosaver } from '../../src/extension/runs/autosave';
import { saveFile } from '../../src/io/save';
import { pretendPlatform } from '../support/platform';

vi.mock('node:fs/promises', { spy: true });
vi.mock('node:timers/promises', () => ({ setTimeout: async () => {} }));

let folder;
let old;
beforeEach(() => {
  vi.resetAllMocks();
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

describe('on Windows, where renaming over an open file fails with EPERM', () => {
  const locked = Object.assign(new Error('operation not permitted'), { code: 'EPERM' });
  beforeEach(() => pretendPlatform('win32'));

  it('waits for a virus scanner to let go', async () => {
    vi.mocked(rename).mockRejectedValueOnce(locked).mockRejectedValueOnce(locked);
    await saveFile(old, 'new', { force: true });
    expect(readFileSync(old, 'utf8')).toBe('new');
  });

  it('says what to do if the lock lasts', async () => {
    vi.mocked(rename).mockRejectedValue(locked);
    await expect(saveFile(old, 'new', { force: true })).rejects.toThrow(/Close it in the other program/);
    expect(readdirSync(folder)).toEqual(['old.txt']);
  });

  it('saves a run’s last version after an earlier one failed, and skips those that were overtaken', async () => {
    const save = autosaver(old);
    vi.mocked(rename).mockRejectedValue(locked);
    await expect(save(Buffer.from('first'))).rejects.toThrow();
    vi.mocked(rename).mockReset();
    await Promise.all(['second', 'last'].map((text) => save(Buffer.from(text))));
    expect(readFileSync(old, 'utf8')).toBe('last');
    expect(rename).toHaveBeenCalledOnce();
  });
});

it('tells files apart on a drive that gives each the inode 0', async () => {
  vi.mocked(stat).mockImplementation(async (path) => Object.assign(statSync(path, { bigint: true }), { ino: 0n }));
  const input = join(folder, 'input.txt');
  writeFileSync(input, 'input');
  await saveFile(old, 'new', { force: true, inputs: [input] });
  expect(readFileSync(old, 'utf8')).toBe('new');
  await expect(saveFile(`${folder}/./input.txt`, '', { force: true, inputs: [input] })).rejects.toThrow(/an input/);
});
