import { renameSync, rmSync } from 'node:fs';
import { bankTable } from '../support/tables';
import { expect, savedRuns, test } from './fixtures';

test('a report asks before it acts on data that has changed', async ({ vscode, folder, open }) => {
  folder.useMethods('logistic');
  folder.write('bank.csv', bankTable(300));
  const window = await open(folder.path);
  await window.evaluate('bank.csv');
  folder.write('bank.csv', bankTable(200));

  await window.report.getByRole('button', { name: 'Train this model…' }).click();
  await window.answerDialog('bank.csv has changed', 'Cancel');
  await window.report.getByRole('tab', { name: 'Explain' }).click();
  await window.report
    .getByRole('button', { name: /^Line / })
    .first()
    .click();
  await window.answerDialog('may no longer hold the row', 'Cancel');
  await expect(window.tabs).toHaveCount(1);
  await expect(window.quickInput).toBeHidden();

  await window.command('EvenKeel: Rerun');
  await window.answerDialog('bank.csv has changed', 'Go On');
  await expect.poll(() => savedRuns(vscode, folder).map(({ dataset }) => dataset.rows)).toEqual([300, 200]);
});

test('a test file is named, compared, exported and marked', async ({ folder, open }) => {
  folder.write('bank.csv', bankTable(300));
  for (const [seed, month] of ['may', 'june'].entries()) {
    folder.write(`${month}.txt`, bankTable(100, { seed: seed + 2 }));
    folder.evenkeel(
      'evaluate',
      'bank.csv',
      '--methods',
      'logistic',
      '--test',
      `${month}.txt`,
      '--out',
      `${month}.evenkeel.json`,
    );
  }
  const window = await open(folder.path);
  const runs = await window.runs();
  await expect(runs).toHaveText(['bank.csv', /test: june\.txt/, /test: may\.txt/]);
  await runs.last().click();
  await expect(window.report.locator('.byline')).toContainText('tested on may.txt');

  await window.rightClick(runs.last(), 'Compare with…');
  await window.accept('Compare');
  await expect(window.report.getByRole('row', { name: 'Test file' })).toContainText(/may\.txt.*june\.txt/);
  await window.report.getByRole('button', { name: 'Export' }).click();
  await window.report.getByRole('menuitem', { name: 'HTML page' }).click();
  await window.chooseFile('Export as HTML', folder.at('both.html'));
  await window.notified('Saved both.html');
  expect(folder.read('both.html')).toMatch(/"kind":"comparison".*may\.txt.*june\.txt/);
  expect(folder.read('both.html')).not.toContain(folder.path);

  folder.write('may.txt', bankTable(110));
  rmSync(folder.at('june.txt'));
  await expect(runs).toHaveText(['bank.csv', /test file not found/, /test file changed/]);
});

test('a study whose folder was renamed is marked, and asks where its files are', async ({ folder, open }) => {
  folder.useMethods('tree');
  for (const seed of [1, 2]) folder.write(`sets.v1/set${seed}.csv`, bankTable(200, { seed }));
  const window = await open(folder.path);
  await window.rightClick(await window.file('sets.v1'), 'Run a Study…');
  await window.accept('Study of 2 files');
  await window.finished();
  const runs = await window.runs();
  await expect(runs.last()).toContainText('2 files in sets.v1');
  renameSync(folder.at('sets.v1'), folder.at('sets.v2'));
  await expect(runs.last()).toContainText('data not found');

  await window.command('EvenKeel: Rerun');
  await window.answerDialog('set1.csv and 1 other file cannot be found', 'Locate…');
  await window.chooseFile('Where is set1.csv', folder.at('sets.v2/set1.csv'));
  await expect(runs).toHaveText(['Studies', /2 files in sets\.v2.*Decision tree/, /sets\.v1/]);
});

test('a model is known by its content, and its list does not depend on the saved predictions', async ({
  folder,
  open,
}) => {
  folder.write('bank.csv', bankTable(300));
  folder.write('other.csv', 'duration,colour\n1,red\n2,blue\n');
  folder.write('package.json', '{}');
  folder.evenkeel('train', 'bank.csv', '--method', 'logistic', '--out', 'churn-v2.json');
  folder.write('cut.json', folder.read('churn-v2.json').slice(0, 300));
  const window = await open(folder.path);
  const predict = async (table: string, model: string) => {
    await window.rightClick(await window.file(table), 'Predict with Model…');
    await window.asked('Which model');
    await expect(window.choices).toContainText(['churn-v2.json', 'cut.json', 'Browse…']);
    await expect(window.choices).toHaveCount(3);
    await window.choose('Which model', model);
  };

  await predict('bank.csv', 'cut.json');
  await window.notified('cut.json: This model is damaged');
  await window.command('Notifications: Clear All Notifications');

  await predict('other.csv', 'churn-v2.json');
  await window.chooseFile('Save the predictions', folder.at('scored.csv'));
  await window.notified('lacks the columns');
  await expect(window.notifications.getByRole('button', { name: /Train Without|Reading Options/ })).toHaveCount(0);
  await window.command('Notifications: Clear All Notifications');

  await predict('bank.csv', 'churn-v2.json');
  await window.answerDialog('bank.csv is what this model was trained on', 'Score Anyway');
  await window.chooseFile('Save the predictions', folder.at('results/scored.csv'));
  await window.accept('Would you like to create it?');
  await window.notified('Saved scored.csv');
  // The list is made from the table and the model, so it does not matter what became of the predictions.
  folder.write('results/scored.csv', bankTable(10));
  await window.notifications.getByRole('button', { name: 'List Flagged Rows…' }).click();
  await window.chooseFile('Save the flagged rows', folder.at('calls.csv'));
  await window.notified('of 300 rows, best first');
});

test('only options that worked are remembered, and every command shows them', async ({ vscode, folder, open }) => {
  folder.useMethods('tree');
  folder.write('bank.csv', bankTable(300));
  const window = await open(folder.path);
  await window.rightClick(await window.file('bank.csv'), 'Train Model…');
  await window.accept('Which column');
  await window.choose('Which method', 'logistic');
  await window.choose('Train ', 'Columns');
  await window.choose('Which columns may', 'duration');
  await window.quickInput.getByRole('button', { name: 'OK' }).click();
  await window.accept('Train ');
  await window.chooseFile('Save the model', folder.at('model.json'));
  await window.notified('Saved model.json');
  await window.command('Notifications: Clear All Notifications');

  await window.evaluate('bank.csv');
  expect(savedRuns(vscode, folder)[0].options).toMatchObject({ exclude: ['duration'], methods: ['tree'] });
  await window.report.getByRole('tab', { name: 'Data' }).click();
  await window.report.getByRole('button', { name: 'Change: Separator' }).click();
  await window.report.getByRole('menuitem', { name: 'Pipe' }).click();
  await window.notifications.getByRole('button', { name: 'Reading Options…' }).waitFor();
  await window.command('Notifications: Clear All Notifications');

  await window.rightClick(await window.file('bank.csv'), 'Save Balanced Copy…');
  await window.accept('Which column');
  await window.accept('Which sampler');
  await window.accept('How many rare rows');
  await window.asked('Remembered options');
  await expect(window.choices.filter({ hasText: 'without duration' })).toHaveCount(1);
  await expect(window.choices.filter({ hasText: 'How the file is read' })).toContainText('Detected');
});
