import { execSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot } from '../support/code-server';
import { bankTable } from '../support/tables';
import { expect, savedRuns, test } from './fixtures';

test('the package is small, and holds what runs and no sources or tests', async ({ vsix, vscode }) => {
  expect(statSync(vsix).size).toBeLessThan(2_000_000);
  const extensions = join(vscode.profile, 'extensions');
  const installed = join(
    extensions,
    readdirSync(extensions).find((name) => name.startsWith('evenkeel'))!,
  );
  const files = readdirSync(installed, { recursive: true, encoding: 'utf8' }).map((file) => file.toLowerCase());
  expect(files).toEqual(
    expect.arrayContaining(['readme.md', 'license.txt', 'changelog.md', 'third-party-notices.txt']),
  );
  expect(files.filter((file) => /\.(tsx?|map)$|^(src|test|bench|node_modules)/.test(file))).toEqual([]);
});

test('a right-click gives a report, which survives a reload and reopens from the side bar', async ({
  vscode,
  folder,
  open,
}) => {
  const data = folder.write('bank.csv', bankTable(600));
  const window = await open(folder.path);
  await expect(window.page.locator('.statusbar')).toContainText('Restricted Mode');

  await window.rightClick(await window.file('bank.csv'), 'Balance & Evaluate');
  await window.asked('Which column');
  await expect(window.choices.first()).toHaveText(/^y\s*no: 540 · yes: 60 \(10%\)/);
  await window.accept('Which column');
  await window.finished();

  // The command line, run apart from the editor, is the independent answer.
  const printed = execSync(`node dist/cli.js evaluate "${data}" --json`, {
    cwd: projectRoot,
    stdio: 'pipe',
    maxBuffer: 1e8,
  });
  const methods = JSON.parse(printed.toString()).methods.sort(
    (a, b) => b.metrics.averagePrecision - a.metrics.averagePrecision,
  );
  expect(methods).toHaveLength(7);
  const [{ name, confusion, metrics }] = methods;
  const expectReport = async () => {
    const { report } = window;
    await expect(report.locator('.headline')).toContainText(
      `${name} did best: it caught ${confusion.tp} of the 60 rows`,
    );
    for (const method of methods) {
      const row = report.getByRole('table', { name: 'Leaderboard' }).getByRole('row', { name: method.name });
      await expect(row.filter({ hasText: method.metrics.averagePrecision.toFixed(3) })).not.toHaveCount(0);
    }
    // A line for each method and one for guessing, on each of two charts.
    await expect(report.locator('figure [aria-label=line]')).toHaveCount(2 * (methods.length + 1));
  };
  await expectReport();
  expect(folder.names()).toEqual(['bank.csv']);

  await window.reload();
  await expectReport();
  await window.command('View: Close All Editors');
  const run = (await window.runs()).filter({ hasText: `${name} ${metrics.averagePrecision.toFixed(3)}` });
  await run.click();
  await expectReport();

  await window.report.getByRole('tab', { name: 'Explain' }).click();
  await window.report
    .getByRole('button', { name: /^Line / })
    .first()
    .click();
  const { mistakes } = savedRuns(vscode, folder)[0].methods.find((method) => method.name === name);
  await expect(window.page.locator('.statusbar')).toContainText(
    `Ln ${[...mistakes.misses, ...mistakes.falseAlarms][0].line},`,
  );
});

test('options are remembered, and runs are compared, renamed, marked and deleted', async ({ vscode, folder, open }) => {
  folder.useMethods('tree', 'logistic');
  folder.write('bank.csv', bankTable(300));
  const window = await open(folder.path);
  await (await window.file('bank.csv')).dblclick();
  await window.rightClick(window.tabs.first(), 'Balance & Evaluate with Options…');
  await window.choose('Options for', 'Validation');
  await window.choose('How are rows split', 'Cross-validation');
  await window.accept('How many folds', '1');
  await expect(window.quickInput).toContainText('It must be a whole number from 2 to 100.');
  await window.accept('How many folds', '3');
  await window.choose('Options for', 'Columns');
  await window.choose('Which columns may', 'duration');
  await window.quickInput.getByRole('button', { name: 'OK' }).click();
  await window.accept('Options for');
  await window.finished();

  await window.rightClick(await window.file('bank.csv'), 'Balance & Evaluate');
  await expect(window.quickInput).toContainText('Remembered: Columns: without duration · Validation: 3-fold');
  await window.choose('Which column', 'Forget these options');
  await window.accept('Which column');
  await expect(window.report.locator('.byline')).toContainText('5-fold');
  await window.finished();
  const [first, second] = savedRuns(vscode, folder);
  expect(first.options).toMatchObject({ folds: 3, exclude: ['duration'] });
  expect([first, second].map(({ dataset }) => dataset.features.length)).toEqual([4, 5]);

  const runs = await window.runs();
  await expect(runs).toHaveText(['bank.csv', /^(?!.*folds)/, /exclude: duration · folds: 3/]);
  await window.rightClick(runs.last(), 'Rename…');
  await window.accept('Rename the run', 'No duration');
  await expect(runs.last()).toContainText('No duration');
  await expect(window.tabs).toHaveCount(3);
  await expect(window.tabs.filter({ hasText: 'No duration' })).toHaveCount(1);
  await window.rightClick(runs.nth(1), 'Compare with…');
  await window.choose('Compare', 'No duration');
  await expect(window.tabs.filter({ hasText: 'comparison' })).toHaveCount(1);
  await expect(window.report.locator('main')).toContainText('No duration');

  folder.write('bank.csv', bankTable(310));
  await expect(runs.filter({ hasText: 'data changed' })).toHaveCount(2);
  await window.rightClick(runs.last(), 'Delete');
  await window.page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(runs).toHaveCount(2);
  expect(savedRuns(vscode, folder)).toEqual([second]);
});

test('a score that rests on a give-away is marked, and one click reruns without it', async ({
  vscode,
  folder,
  open,
}) => {
  folder.useMethods('logistic');
  const [header, ...rows] = bankTable(300).trimEnd().split('\n');
  const leaky = rows.map((row) => `${row.endsWith('"yes"') ? 1 : 0};${row}`);
  folder.write('bank.csv', [`deposit paid;${header}`, ...leaky].join('\n'));
  const window = await open(folder.path);
  await window.evaluate('bank.csv');
  await window.report.getByRole('button', { name: 'Rerun without it' }).click();
  await expect(await window.runs()).toHaveText(['bank.csv', /0\.\d{3}(?!.*give-away)/, /1\.000.*give-away/]);
  await expect(window.report.locator('.byline')).toContainText('without deposit paid');
  await window.finished();
  expect(savedRuns(vscode, folder).map(({ options }) => options.exclude)).toEqual([undefined, ['deposit paid']]);
});

test('with no folder open, the empty view runs the sample', async ({ open }) => {
  const window = await open();
  await window.runs();
  await window.page.getByRole('button', { name: 'Evaluate the Sample' }).click();
  await window.finished();
  await expect(window.report.locator('.headline')).toContainText('of the 64 rows where Machine failure is “1”');
  await expect(await window.runs()).toHaveCount(2);
});

test('a study in a multi-root workspace lists a bad file, opens a set and exports its table', async ({
  folder,
  open,
}) => {
  for (const seed of [1, 2, 3]) folder.write(`second/sets/set${seed}.csv`, bankTable(200, { seed }));
  folder.write('second/sets/empty.csv', '');
  folder.write('first/notes.txt', '');
  const settings = { 'evenkeel.methods': ['tree', 'logistic', 'naive-bayes'] };
  const folders = [{ path: 'first' }, { path: 'second' }];
  const window = await open(folder.write('both.code-workspace', JSON.stringify({ folders, settings })));
  await window.rightClick(await window.file('sets'), 'Run a Study…');
  await window.accept('Study of 4 files');
  await window.finished();
  await expect(window.report.getByRole('row', { name: 'empty' })).toContainText('is empty');

  await window.report.getByRole('button', { name: 'Export' }).click();
  await window.report.getByRole('menuitem', { name: 'LaTeX' }).click();
  await window.chooseFile('Export as LaTeX', folder.at('table.tex'));
  await window.notified('Saved table.tex');
  expect(folder.read('table.tex')).toMatch(/\\begin\{tabular\}[^]*set2 & 0\.\d{3}|set2 & \\textbf/);

  await window.report.getByRole('button', { name: 'set2' }).click();
  await expect(window.report.getByRole('heading', { level: 1 })).toHaveText('set2.csv');
  await expect(window.report.locator('figure [aria-label=line]')).toHaveCount(2 * 4);
});
