import { bankTable } from '../support/tables';
import { expect, test } from './fixtures';

test('List Flagged Rows saves the best new rows with reasons, and lists a training table out of fold', async ({
  folder,
  open,
}) => {
  folder.write('old.csv', bankTable(400));
  folder.write('new.csv', bankTable(150));
  folder.evenkeel('train', 'old.csv', '--method', 'logistic', '--out', 'churn.evenkeel-model.json');
  const window = await open(folder.path);

  await window.rightClick(await window.file('new.csv'), 'List Flagged Rows…');
  await window.accept('Which model');
  await window.choose('List the rows of new.csv', 'Rows to act on');
  await window.accept('Rows to act on', '12');
  await window.choose('List the rows of new.csv', 'Value of a row');
  await window.choose('what a row is worth', 'duration');
  await window.choose('List the rows of new.csv', 'Threshold');
  await window.accept('Threshold', '99%');
  await window.asked('List the rows of new.csv');
  await window.accept('List the rows of new.csv');
  await window.chooseFile('Save the flagged rows', folder.at('calls.csv'));
  await window.notified('Saved calls.csv: 12 of 150 rows');
  await expect(window.tabs.filter({ hasText: 'calls.csv' })).toBeVisible();
  const flags = '--top 12 --value-column duration --reasons 3 --threshold 0.99 --out expected.csv';
  folder.evenkeel('predict', 'churn.evenkeel-model.json', 'new.csv', ...flags.split(' '));
  expect(folder.read('calls.csv')).toBe(folder.read('expected.csv'));
  await window.command('Notifications: Clear All Notifications');

  await window.rightClick(await window.file('churn.evenkeel-model.json'), 'List Flagged Rows…');
  await window.choose('Which file does', 'old.csv');
  await window.answerDialog('old.csv is what this model was trained on', 'List Out of Fold…');
  await window.accept('List the rows of old.csv');
  await window.chooseFile('Save the out-of-fold list', folder.at('honest.csv'));
  await window.notified('Saved honest.csv');
  const [header, ...rows] = folder.read('honest.csv').trim().split('\n');
  expect(header).toMatch(/"fold";"probability";.*"reason_3"$/);
  expect(rows).toHaveLength(100);
});
