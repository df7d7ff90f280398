import { readdirSync } from 'node:fs';
import { Random } from '../../src/engine/math/random';
import { expect, runsFolder, savedRuns, test } from './fixtures';

function customers(): string {
  const random = new Random(1);
  const rows = Array.from({ length: 300 }, (_, row) => {
    const leaves = random.uniform() < 0.2;
    const plan = random.uniform() < (leaves ? 0.9 : 0.2) ? 'monthly' : 'yearly';
    return `C-${1000 + row}x,${20 + random.below(80)},${plan},${leaves ? 'Yes' : 'No'}\n`;
  });
  return `customer_id,spend,plan,churn\n${rows.join('')}`;
}

test('from a right-click to a saved list with reasons and a summary with its gain', async ({
  vscode,
  folder,
  open,
}) => {
  folder.useMethods('logistic');
  folder.write('customers.csv', customers());
  const window = await open(folder.path);
  await window.evaluate('customers.csv');
  const { report } = window;
  await report.getByRole('button', { name: 'Decide whom to act on' }).click();
  await report.getByLabel('Rows to act on').fill('33');
  await report.getByLabel('Value of a row').selectOption('spend');
  await report.getByLabel('Cost of acting').fill('5');
  await report.getByRole('button', { name: 'Make the list' }).click();
  const first = report.getByRole('table', { name: 'Rows to act on' }).locator('tbody tr').first();
  await expect(first).toContainText('plan is monthly');

  await report.getByRole('button', { name: 'Save the list…' }).click();
  await window.chooseFile('Save the list', folder.at('list.csv'));
  await window.notified('Saved list.csv');
  const [, ...listed] = folder
    .read('list.csv')
    .trimEnd()
    .split('\n')
    .map((line) => line.split(','));
  expect(listed).toHaveLength(33);
  await expect(first.getByRole('rowheader')).toHaveText(listed[0][0]);
  const gain = listed.reduce((total, [, spend, , churn]) => total + (churn === 'Yes' ? +spend : 0) - 5, 0);
  await expect(report.getByRole('table', { name: 'Back-tested gain' })).toContainText(gain.toLocaleString('en-US'));

  await report.getByRole('tab', { name: 'Metrics' }).click();
  await report.getByLabel('Compare subgroups by').selectOption('plan');
  await expect(report.getByRole('table', { name: 'by plan' })).toContainText('monthly');

  await report.getByRole('button', { name: 'Export' }).click();
  await report.getByRole('menuitem', { name: 'Summary' }).click();
  await window.chooseFile('Export as Summary', folder.at('summary.html'));
  await window.notified('Saved summary.html');
  expect(folder.read('summary.html')).toContain('"valueColumn":"spend"');
  expect(JSON.stringify(savedRuns(vscode, folder)) + folder.read('summary.html')).not.toContain(listed[0][0]);

  await report.getByRole('tab', { name: 'Threshold' }).click();
  await first.getByRole('button').click();
  const line = parseInt(listed[0][0].slice(2)) - 1000 + 2;
  await expect(window.page.locator('.statusbar')).toContainText(`Ln ${line},`);

  expect(readdirSync(runsFolder(vscode))).toHaveLength(2);
  await window.rightClick((await window.runs()).filter({ hasText: 'Logistic' }), 'Delete');
  await window.answerDialog('Delete the run', 'Delete');
  await expect.poll(() => readdirSync(runsFolder(vscode))).toEqual([]);
});

test('a model trained from a report does not learn from the score column', async ({ folder, open }) => {
  const [header, ...rows] = customers().trimEnd().split('\n');
  const scored = rows.map((row, i) => `${(row.endsWith('Yes') ? 0.3 : 0) + ((i * 37) % 100) / 200},${row}\n`);
  folder.write('customers.csv', `theirs,${header}\n${scored.join('')}`);
  const flags = ['--methods', 'logistic', '--score-column', 'theirs', '--out', 'run.evenkeel.json'];
  folder.evenkeel('evaluate', 'customers.csv', ...flags);
  const window = await open(folder.path);
  await (await window.runs()).filter({ hasText: 'run.evenkeel.json' }).click();
  await window.report.getByRole('button', { name: /^Train / }).click();
  await window.chooseFile('Save the model', folder.at('churn.evenkeel-model.json'));
  await window.notified('Saved churn.evenkeel-model.json');
  folder.write('new.csv', customers());
  folder.evenkeel('predict', 'churn.evenkeel-model.json', 'new.csv', '--out', 'scored.csv');
  expect(folder.read('scored.csv').trimEnd().split('\n')).toHaveLength(301);
  expect(JSON.parse(folder.read('churn.evenkeel-model.json')).options.exclude).toEqual(['theirs']);
});
