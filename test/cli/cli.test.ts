import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { beforeAll, describe, expect, it } from 'vitest';
import { commandLine, evaluate } from '../../src/index';
import { csvOf, sampleRows } from '../jobs/sample-rows';

const root = mkdtempSync(join(tmpdir(), 'evenkeel-'));
const installed = join(root, 'node_modules', 'evenkeel');
const cli = join(installed, 'cli.js');
const cwd = join(root, 'data');
const evenkeel = (...args) => spawnSync(process.execPath, [cli, ...args], { cwd, encoding: 'utf8' });
const shell = (script, folder = cwd) =>
  spawnSync('sh', ['-ec', `evenkeel() { "$NODE" "$CLI" "$@"; }\n${script}`], {
    cwd: folder,
    encoding: 'utf8',
    env: { ...process.env, NODE: process.execPath, CLI: cli },
  });
const posixIt = it.skipIf(process.platform === 'win32');

beforeAll(async () => {
  const common = { bundle: true, outdir: installed };
  const entryPoints = { cli: 'src/cli/main.ts', index: 'src/index.ts', worker: 'src/runtime/worker.ts' };
  await build({ ...common, platform: 'node', entryPoints });
  await build({ ...common, entryPoints: { webview: 'webview/main.ts' } });
  mkdirSync(cwd);
  writeFileSync(join(cwd, 'a.csv'), csvOf(sampleRows()));
  writeFileSync(join(cwd, 'b.csv'), csvOf(sampleRows(100, 2)));
  writeFileSync(join(cwd, 'empty.csv'), '');
  return () => rmSync(root, { recursive: true });
});

describe('evaluate', () => {
  it('prints the answer and a leaderboard, with control characters defused', () => {
    const rows = sampleRows().map((row) => ({ ...row, class: row.class === 'yes' ? '\x1b[31myes' : 'no' }));
    writeFileSync(join(root, 'red.csv'), csvOf(rows));
    const { status, stdout } = evenkeel('evaluate', '../red.csv', '--methods', 'logistic,tree');
    expect(status).toBe(0);
    expect(stdout).toMatch(/^Logistic regression did best.*\nLogistic regression +0\.\d{3} \(0\.\d{3}–[01]\.\d{3}\) /s);
    expect(stdout).not.toContain('\x1b');
  });

  it('tests on exactly the rows of a test file', () => {
    const { validation } = JSON.parse(
      evenkeel('evaluate', 'a.csv', '--methods', 'tree', '--test', 'b.csv', '--json').stdout,
    );
    expect(validation.splits).toMatchObject([{ trainRows: 300, testRows: 100 }]);
  });

  it.each([
    [['missing.csv'], /missing\.csv/],
    [['a.csv', '--folds', 'five'], /Give a number/],
    [['a.csv', '--set', 'members=3'], /ID\.OPTION=VALUE/],
    [['a.csv', '--out', 'b.csv'], /already exists/],
    [['a.csv', '--out', 'b.csv/report.json'], /Cannot write/],
    [['a.csv', '--out', 'a.csv', '--force'], /never overwritten/],
  ])('gives one message and exit code 2 for %j', (args, message) => {
    const { status, stdout, stderr } = evenkeel('evaluate', ...args);
    expect({ status, stdout, lines: stderr.trim().split('\n').length }).toEqual({ status: 2, stdout: '', lines: 1 });
    expect(stderr).toMatch(message);
  });

  posixIt('is reproduced by its command, on other threads and whatever the names', async () => {
    const path = join(root, `it's $HOME *.csv`);
    writeFileSync(
      path,
      csvOf(sampleRows().map(({ noise, signal, class: label }) => ({ 'a, "b"\\': noise, signal, '-`y`': label }))),
    );
    const report = await evaluate(path, {
      threads: 1,
      target: '-`y`',
      exclude: ['a, "b"\\'],
      header: true,
      methods: ['smote+logistic', 'random-forest'],
      set: { 'random-forest': { members: 7 } },
      optimize: 'cost:7:2',
      holdout: 0.3,
      importance: true,
      seed: 42,
    });
    const timeless = (json) => JSON.parse(json, (key, value) => (key === 'seconds' || key === 'createdAt' ? 0 : value));
    expect(timeless(shell(`${commandLine(report)} --threads 3 --json`).stdout)).toEqual(
      timeless(JSON.stringify(report)),
    );
  });

  posixIt('stops on Ctrl-C and saves nothing', async () => {
    // Without a terminal there is no progress to wait for, so the process signals itself once it listens.
    const interrupt = `process.on('newListener', (e) => e === 'SIGINT' && setTimeout(() => process.kill(process.pid, e), 200))`;
    writeFileSync(join(root, 'interrupt.js'), interrupt);
    const args = ['evaluate', 'a.csv', '--repeats', '100', '--out', 'late.json'];
    const [status] = await once(spawn(process.execPath, ['-r', '../interrupt.js', cli, ...args], { cwd }), 'exit');
    expect([status, existsSync(join(cwd, 'late.json'))]).toEqual([130, false]);
  });
});

it('predicts the same on workers as without them, and reports a late fault on its line', () => {
  const [header, ...lines] = csvOf(sampleRows()).trimEnd().split('\n');
  const many = [header, ...Array.from({ length: 600 }, () => lines).flat()];
  writeFileSync(join(root, 'many.csv'), many.join('\n'));
  writeFileSync(join(root, 'torn.csv'), many.with(150_000, '1').with(170_000, '"1').join('\n'));
  evenkeel('train', 'a.csv', '--method', 'tree', '--out', '../tree.json');
  const predict = (file, threads) =>
    evenkeel('predict', '../tree.json', `../${file}`, '--out', `../${threads}.csv`, '--threads', threads);
  const [alone, shared] = ['1', '3'].map((threads) => {
    predict('many.csv', threads);
    return readFileSync(join(root, `${threads}.csv`), 'utf8');
  });
  expect(alone.trimEnd().split('\n')).toHaveLength(many.length);
  expect(shared === alone).toBe(true);
  expect(predict('torn.csv', '2').stderr).toMatch(/Line 150001 has 1 cell/);
});

it('studies a folder, and lists a bad file without stopping', () => {
  const { status, stdout, stderr } = evenkeel('study', '.', '--methods', 'logistic,tree', '--csv', '../study.csv');
  expect(status).toBe(0);
  expect(stdout).toMatch(/Wins +2 +0\nMean rank +1\.00 +2\.00.*Friedman.*Nemenyi/s);
  expect(stderr).toMatch(/^empty: .*empty/);
  expect(readFileSync(join(root, 'study.csv'), 'utf8')).toMatch(/^Data set,.*\na,0\.\d+,0\.\d+\nb,.*\nempty,,\nMean,/);
});

const manual = ['command-line', 'library', 'models'].map((page) => readFileSync(`docs/${page}.md`, 'utf8')).join('');
const examples = [...manual.matchAll(/```(sh|js)\n(.*?)```/gs)];
posixIt.each(examples.map(([, language, code], i) => [i + 1, language, code]))(
  'runs the manual’s example %d',
  (_, language, code) => {
    const folder = mkdtempSync(join(root, 'example-'));
    cpSync('samples', folder, { recursive: true });
    writeFileSync(join(folder, 'example.mjs'), code);
    const { status, stdout, stderr } = shell(language === 'sh' ? code : '"$NODE" example.mjs', folder);
    expect(status, stderr).toBe(0);
    expect(stdout).toMatch(/\d/);
  },
);

posixIt('reads standard input and named pipes, writes standard output, and leaves no copy behind', () => {
  const { stdout, stderr, status } = shell(`
    mkdir pipes pipes/tmp && cd pipes && export TMPDIR="$PWD/tmp"
    gzip < ../a.csv | evenkeel train - --method c45 --out model.json >&2
    evenkeel predict model.json ../a.csv --out expected.csv >&2
    mkfifo fifo && { cat ../a.csv > fifo & }
    evenkeel predict model.json fifo --out - | cmp - expected.csv
    evenkeel predict model.json - --out - < ../a.csv | cmp - expected.csv
    ls tmp`);
  expect([status, stdout]).toEqual([0, '']);
  expect(stderr).toMatch(/Wrote \d+ rows to standard output.\n"probability" is the chance that/);
});
