import { rmSync } from 'node:fs';
import { bankTable } from '../support/tables';
import type { Workbench } from '../support/workbench';
import { expect, savedRuns, test } from './fixtures';

test('a file that cannot be evaluated gets one message that names the cause', async ({ folder, open }) => {
  folder.write('empty.csv', '');
  folder.write(
    'binary.csv',
    Uint8Array.from({ length: 4000 }, (_, i) => (i * i) % 251),
  );
  folder.write('one-class.csv', bankTable(100).replaceAll('"yes"', '"no"'));
  folder.write('one-rare-row.csv', bankTable(10));
  const window = await open(folder.path);
  const causes = { 'empty.csv': /is empty/, 'binary.csv': /binary|not .*text/, 'one-class.csv': /only one class/ };
  const expectOnly = async (cause: RegExp) => {
    await expect(window.notifications).toHaveText([cause]);
    await expect(window.tabs.filter({ hasText: 'report' })).toHaveCount(0);
    await window.command('Notifications: Clear All Notifications');
  };
  for (const [file, cause] of Object.entries(causes)) {
    await window.rightClick(await window.file(file), 'Balance & Evaluate');
    await expectOnly(cause);
  }
  await window.rightClick(await window.file('one-rare-row.csv'), 'Balance & Evaluate');
  await window.accept('Which column');
  await expect(window.notifications.getByRole('button', { name: /Options…/ })).toHaveText(['Change Options…']);
  await expectOnly(/only 1 row/);

  const gone = folder.write('gone.csv', bankTable(100));
  await window.rightClick(await window.file('gone.csv'), 'Balance & Evaluate');
  await window.asked('Which column');
  rmSync(gone);
  await window.accept('Which column');
  await expectOnly(/gone\.csv/);
});

test('a message leads to the reading options, and the run then works', async ({ folder, open }) => {
  folder.useMethods('tree');
  const rows = Array.from(
    { length: 100 },
    (_, i) => `${(i * 37) % 19},0${1 + (i % 9)}/0${1 + (i % 7)}/2024,${i % 5 ? 'no' : 'yes'}`,
  );
  folder.write('dates.csv', `amount,day,y\n${rows.join('\n')}\n`);
  const window = await open(folder.path);
  await window.rightClick(await window.file('dates.csv'), 'Balance & Evaluate');
  await window.accept('Which column');
  await window.notified('Say which with “Date order”.');
  await expect(window.page.locator('.statusbar')).toContainText('Ln 9,');
  await window.notifications.getByRole('button', { name: 'Reading Options…' }).click();
  await window.choose('How the file is read', 'Date order');
  await window.choose('Date order', 'Day first');
  await window.accept('How the file is read');
  await expect(window.report.locator('.headline')).toContainText('of the 20 rows');
});

test('markup in names stays text, and damaged reports do not break the list', async ({ folder, open }) => {
  const link = '[x](command:workbench.action.showCommands)';
  const [file, column, label] = ['<img src=x> $(bug) [a](b).csv', `<b>$(zap)${link}`, '<i>__proto__'];
  folder.useMethods('tree');
  const data = folder.write(file, bankTable(200).replace('"y"', `"${column}"`).replaceAll('"yes"', `"${label}"`));
  folder.write('one-class.csv', `size,"target ${link}"\n1,a\n2,a\n3,a\n`);
  folder.evenkeel('evaluate', data, '--methods', 'logistic', '--out', 'made.evenkeel.json');
  folder.write('cut.evenkeel.json', folder.read('made.evenkeel.json').slice(0, 500));
  folder.write('later.evenkeel.json', '{ "format": "evenkeel-report", "version": 99 }');
  const window = await open(folder.path);

  await window.rightClick(await window.file('one-class.csv'), 'Balance & Evaluate');
  await window.notified('(command:workbench');
  await expect(window.notifications.locator('.notification-list-item-message a')).toHaveCount(0);
  await window.command('Notifications: Clear All Notifications');

  await window.rightClick(await window.file(file), 'Balance & Evaluate');
  await expect(window.choices.first()).toContainText('(zap)[x]');
  await expect(window.quickInput.locator('.codicon-zap, .codicon-bug')).toHaveCount(0);
  await window.accept('Which column');
  await expect(window.report.locator('.headline')).toContainText(`where ${column} is “${label}”`);
  await window.finished();

  const runs = await window.runs();
  await expect(runs).toHaveCount(6);
  await expect(runs.first()).toContainText(file);
  await runs.filter({ hasText: 'made.evenkeel.json' }).hover();
  await expect(window.page.locator('.monaco-hover')).toContainText(`where ${column} is “${label}”`);
  for (const [name, text] of [
    ['made', 'Logistic regression caught'],
    ['cut', 'is damaged'],
    ['later', 'Update EvenKeel'],
  ]) {
    await runs.filter({ hasText: `${name}.evenkeel.json` }).click();
    await expect(window.report.locator('main')).toContainText(text);
  }
});

/** Starts a run that would take far longer than any test, and waits until it shows its first report. */
async function startEndlessRun(window: Workbench): Promise<void> {
  await window.rightClick(await window.file('long.csv'), 'Balance & Evaluate with Options…');
  await window.choose('Options for', 'Repeats');
  await window.accept('Repeats', '100');
  await window.accept('Options for');
  // An earlier run's tab has the same byline, but no progress bar.
  await expect(window.report.locator('main:has(progress) .byline')).toContainText('100 times');
}

test('runs go on side by side, without their tab and in view of a second window, until cancelled', async ({
  vscode,
  folder,
  open,
}) => {
  folder.write(
    '.vscode/settings.json',
    JSON.stringify({ 'evenkeel.methods': ['kde-ensemble'], 'evenkeel.threads': 1 }),
  );
  folder.write('long.csv', bankTable(20_000));
  folder.write('short.csv', bankTable(100));
  const window = await open(folder.path);
  await startEndlessRun(window);
  await window.command('View: Close All Editors');
  await window.rightClick(await window.file('short.csv'), 'Balance & Evaluate');
  await window.accept('Which column');
  await expect(window.report.locator('.headline')).toContainText('of the 10 rows');

  const other = await open(folder.path);
  await expect(await other.runs()).toHaveText([/short\.csv/, /KDE/, /long\.csv/, /Running…/]);

  await window.page.bringToFront();
  await (await window.runs()).filter({ hasText: 'Running…' }).click();
  await expect(window.report.locator('.byline')).toContainText('100 times');
  await window.report.getByRole('button', { name: 'Cancel' }).click();
  await expect(window.report.locator('main')).toContainText('This run did not finish');
  await expect(window.page.locator('.statusbar')).not.toContainText('EvenKeel');
  await expect((await other.runs()).last()).toContainText('stopped');
  await expect(window.notifications).toHaveCount(0);
  expect(savedRuns(vscode, folder).map(({ status }) => status)).toEqual(['stopped', 'complete']);
  await other.page.close();

  await startEndlessRun(window);
  await window.reload();
  await expect(window.report.locator('main')).toContainText('This run did not finish');
  await expect((await window.runs()).filter({ hasText: 'stopped' })).toHaveCount(2);
});
