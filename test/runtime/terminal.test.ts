import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeEach, expect, it } from 'vitest';
import { projectRoot } from '../support/code-server';
import { bankTable } from '../support/tables';

let cwd: string;
beforeEach(() => {
  cwd = mkdtempSync(join(tmpdir(), 'evenkeel-terminal-'));
  writeFileSync(join(cwd, 'bank.csv'), bankTable(200));
  return () => rmSync(cwd, { recursive: true });
});

const evenkeel = (command: string, ...nodeFlags: string[]) =>
  spawn(process.execPath, [...nodeFlags, join(projectRoot, 'dist', 'cli.js'), ...command.split(' ')], { cwd });
const exitCodeOf = async (child) => (await once(child, 'exit'))[0];
const TRAIN = 'train bank.csv --method tree --out model.json';

it('succeeds when nobody reads its notes', async () => {
  const child = evenkeel('evaluate bank.csv --methods tree --exclude duration');
  child.stderr.destroy();
  expect(await exitCodeOf(child)).toBe(0);
});

it.skipIf(process.platform === 'win32')('leaves no draft when its terminal closes', async () => {
  await exitCodeOf(evenkeel(TRAIN));
  writeFileSync(join(cwd, 'new.csv'), bankTable(500_000));
  const child = evenkeel('predict model.json new.csv --out scored.csv --threads 1');
  await expect.poll(() => readdirSync(cwd).join(), { timeout: 60_000, interval: 5 }).toContain('.tmp');
  child.kill('SIGHUP');
  expect(await exitCodeOf(child)).toBe(130);
  expect(readdirSync(cwd)).toEqual(['bank.csv', 'model.json', 'new.csv']);
});

it('reads its arguments when Electron runs it as Node', async () => {
  expect(await exitCodeOf(evenkeel(TRAIN, '--import=data:text/javascript,process.versions.electron="39"'))).toBe(0);
});

it('leaves a study’s own table out of the next study', async () => {
  const study = 'study . --methods tree --csv results.csv --force';
  // An input is never overwritten, so the second study could not succeed if it read the first one's table.
  expect([await exitCodeOf(evenkeel(study)), await exitCodeOf(evenkeel(study))]).toEqual([0, 0]);
});
