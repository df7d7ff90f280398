import { execFileSync } from 'node:child_process';
import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { bankTable } from '../support/tables';
import { expect, runsFolder, savedRuns, test } from './fixtures';

test('killing the engine in mid-run keeps the finished methods, and the next run works', async ({
  vscode,
  folder,
  open,
}) => {
  folder.useMethods('naive-bayes', 'smote-bagging', 'auto');
  folder.write('long.csv', bankTable(150_000));
  folder.write('short.csv', bankTable(100));
  const window = await open(folder.path);
  await window.rightClick(await window.file('long.csv'), 'Balance & Evaluate');
  await window.accept('Which column');
  await expect(window.report.locator('.headline')).toContainText('leads so far');
  // The profile's path is unique, so this finds only the engines of this test's VS Code. The newest is this window's.
  const pid = execFileSync('pgrep', ['-nf', `${vscode.profile}/.*extension-engine.js`], { encoding: 'utf8' });
  process.kill(Number(pid), 'SIGKILL');

  await window.notified('engine stopped');
  await expect(window.report.locator('main')).toContainText('This run did not finish');
  const [{ status, methods }] = savedRuns(vscode, folder);
  expect([status, methods[0].status, methods[2].status]).toEqual(['stopped', 'done', 'pending']);
  await window.command('Notifications: Clear All Notifications');

  await window.rightClick(await window.file('short.csv'), 'Balance & Evaluate');
  await window.accept('Which column');
  await expect(window.report.locator('.headline')).toContainText('of the 10 rows');
  folder.write('long.csv', bankTable(100));
  await expect((await window.runs()).last()).toContainText('stopped, data changed');
});

test('a run that cannot be saved says so, and is saved on request', async ({ vscode, folder, open }) => {
  folder.useMethods('tree');
  folder.write('bank.csv', bankTable(200));
  const runs = runsFolder(vscode);
  mkdirSync(dirname(runs), { recursive: true });
  writeFileSync(runs, 'A file in the way of the folder.');
  const window = await open(folder.path);
  await window.evaluate('bank.csv');
  await window.notified('The last results of bank.csv are not saved');
  rmSync(runs);
  mkdirSync(runs);
  await window.notifications.getByRole('button', { name: 'Save Again' }).click();
  await expect.poll(() => savedRuns(vscode, folder).map(({ status }) => status)).toEqual(['complete']);
});

test('runs follow a renamed project, and are within reach of any other window', async ({ vscode, folder, open }) => {
  folder.write('draft/.vscode/settings.json', JSON.stringify({ 'evenkeel.methods': ['tree'] }));
  folder.write('draft/bank.csv', bankTable(200));
  const before = await open(folder.at('draft'));
  await before.evaluate('bank.csv');
  await before.page.close();
  renameSync(folder.at('draft'), folder.at('final'));

  const after = await open(folder.at('final'));
  await expect(await after.runs()).toHaveText(['bank.csv', /Decision tree/]);
  await (await after.runs()).last().click();
  await after.finished();
  await after.command('EvenKeel: Rerun');
  await expect.poll(() => savedRuns(vscode, folder).at(-1).source.path).toBe(folder.at('final/bank.csv'));
  await after.finished();
  await after.page.close();

  const empty = await open();
  const rows = await empty.runs();
  await expect(rows).toHaveText(['Runs from other folders']);
  await rows.click();
  await rows.filter({ hasText: 'Decision tree' }).last().click();
  await expect(empty.report.locator('.headline')).toContainText('of the 20 rows');
});
