import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { asCsv, customers } from '../using/folder';

const cwd = mkdtempSync(join(tmpdir(), 'evenkeel-'));
/** With no folder for temporary files, a command that copied its input would fail. */
const noSpool = {
  ...process.env,
  ...Object.fromEntries(['TMPDIR', 'TEMP', 'TMP'].map((name) => [name, join(cwd, 'none')])),
};
const evenkeel = (command, input?, env = process.env) =>
  spawnSync(process.execPath, ['cli.js', ...command.split(' ')], {
    cwd,
    input,
    env,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });

const small = asCsv(customers(12, 2));
const large = asCsv(customers(40_000, 3));

beforeAll(async () => {
  const entryPoints = { cli: 'src/cli/main.ts', worker: 'src/runtime/worker.ts' };
  await build({ bundle: true, outdir: cwd, platform: 'node', entryPoints });
  writeFileSync(join(cwd, 'small.csv'), small);
  writeFileSync(join(cwd, 'large.csv'), large);
  evenkeel('train - --method logistic --out model.json', asCsv(customers(500)));
  return () => rmSync(cwd, { recursive: true });
}, 60_000);

function scorer(...flags) {
  const child = spawn(process.execPath, ['cli.js', 'predict', 'model.json', '-', '--out', '-', ...flags], {
    cwd,
    env: noSpool,
  });
  onTestFinished(() => void child.kill());
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return { child, closed: once(child, 'close'), answer: async () => (await lines.next()).value };
}

it.each([[[]], [['--reasons', '2', '--value-column', 'spend']]])(
  'answers each row before the next is sent, with %j',
  async (flags) => {
    const expected = evenkeel(['predict model.json small.csv --out -', ...flags].join(' ')).stdout.split('\n');
    const [header, ...rows] = small.trim().split('\n');
    const { child, closed, answer } = scorer(...flags);
    child.stdin.write(`${header}\n`);
    for (const [i, row] of rows.entries()) {
      child.stdin.write(row.slice(0, 3));
      child.stdin.write(`${row.slice(3)}\n`);
      if (i === 0) expect(await answer()).toBe(expected[0]);
      expect(await answer()).toBe(expected[i + 1]);
    }
    child.stdin.end();
    expect([await answer(), (await closed)[0]]).toEqual([undefined, 0]);
  },
);

it('waits for the end of a quoted cell, and answers a last row that has no line end', async () => {
  const { child, answer } = scorer();
  child.stdin.write('spend,calls,plan,note\r\n90,1,monthly,a\r\n');
  await answer();
  expect(await answer()).toMatch(/^90,1,monthly,a,0\.9\d+,Yes$/);
  child.stdin.write('20,1,yearly,"two\r\n');
  child.stdin.write('lines"\r\n');
  expect(`${await answer()} ${await answer()}`).toMatch(/^20,1,yearly,"two lines",.*,No$/);
  child.stdin.end('95,2,monthly,b');
  expect(await answer()).toMatch(/^95,2,monthly,b,.*,Yes$/);
});

it.each([
  ['lacks a column', 'spend,calls\n1,2\n', ''],
  ['has a row that is too long', 'spend,calls,plan\n1,2,monthly\n', '1,2,monthly,4,5\n'],
])('ends while the sender is still waiting, if the input %s', async (_, first, later) => {
  const { child, closed, answer } = scorer();
  child.stdin.write(first);
  await answer();
  if (later) child.stdin.write(later);
  expect((await closed)[0]).toBe(2);
});

it.each(['predict model.json FILE --out -', 'predict model.json FILE --out - --top 9 --threads 2'])(
  '%s gives the same for a long stream as for its file, with no copy',
  (command) => {
    const piped = evenkeel(command.replace('FILE', '-'), large, noSpool);
    expect(piped.status, piped.stderr).toBe(0);
    expect(piped.stdout === evenkeel(command.replace('FILE', 'large.csv')).stdout).toBe(true);
  },
);

it('checks a model on a stream with no copy', () => {
  const { status, stdout } = evenkeel('check model.json - --json', large, noSpool);
  expect([status, JSON.parse(stdout).rows]).toEqual([0, 40_000]);
});

it('still reads a stream that is compressed, is UTF-16, or goes to a format with types', () => {
  const expected = evenkeel('predict model.json small.csv --out -').stdout;
  expect(evenkeel('predict model.json - --out -', gzipSync(small)).stdout).toBe(expected);
  evenkeel('predict model.json - --out wide.csv', Buffer.from(`\ufeff${small}`, 'utf16le'));
  expect(readFileSync(join(cwd, 'wide.csv'), 'utf16le')).toBe(`\ufeff${expected}`);
  expect(evenkeel('predict model.json - --out typed.parquet', small).stdout).toContain('Wrote 12 rows');
});
