import writeWorkbook from 'write-excel-file/node';
import { Random } from '../../src/engine/math/random';
import { dayOf, driftingRows, honestRows } from '../checks/simulation';
import { payments } from '../features/tables';
import { csvOf } from '../jobs/sample-rows';
import { bankTable } from '../support/tables';
import { expect, savedRuns, test } from './fixtures';

test('one click goes back to shuffled rows', async ({ vscode, folder, open }) => {
  folder.useMethods('knn');
  folder.write('events.csv', csvOf(driftingRows(new Random(1))));
  const window = await open(folder.path);
  await window.evaluate('events.csv');
  await expect(window.report.getByText('shuffled rows would have shown')).toBeVisible();
  await window.report.getByRole('button', { name: 'Shuffle instead' }).click();
  await expect
    .poll(() => savedRuns(vscode, folder).map(({ validation }) => validation.scheme))
    .toEqual(['time', 'folds']);
});

test('adding history asks how late the outcomes come', async ({ vscode, folder, open }) => {
  folder.useMethods('tree');
  folder.write('payments.csv', csvOf(payments(1500).map((row) => ({ ...row, time: row.time.toISOString() }))));
  const window = await open(folder.path);
  await window.evaluate('payments.csv');
  await window.report.getByRole('button', { name: 'Add history' }).click();
  await window.accept('How long after an event do you know its outcome?', ' 7d ');
  await expect
    .poll(() => savedRuns(vscode, folder).map(({ status, options }) => [status, options.history, options.labelDelay]))
    .toContainEqual(['complete', ['card_id'], '7d']);
});

test('training asks about a leak first, and the model exports as ONNX', async ({ folder, open }) => {
  folder.useMethods('logistic');
  folder.write('refunds.csv', csvOf(honestRows(new Random(1), (rare) => ({ refund: Number(rare) }))));
  const window = await open(folder.path);
  await window.evaluate('refunds.csv');
  await window.report.getByRole('button', { name: 'Train this model…' }).click();
  await window.answerDialog('refund seems to give the target away', 'Train Without It');
  await window.chooseFile('Save the model', folder.at('m.evenkeel-model.json'));
  await window.notified('Saved m.evenkeel-model.json');
  expect(JSON.parse(folder.read('m.evenkeel-model.json')).columns.map(({ name }) => name)).toEqual(['a', 'b', 'c']);

  await window.rightClick(await window.file('m.evenkeel-model.json'), 'Export Model…');
  await window.chooseFile('Save the model as ONNX', folder.at('m.onnx'));
  await window.notified('Saved m.onnx');
  expect(folder.read('m.onnx')).toContain('probability');
});

test('a workbook offers its sheets, and a mistake shows its cells', async ({ folder, open }) => {
  folder.useMethods('logistic');
  const rows = honestRows(new Random(1));
  const sheets = [
    {
      sheet: 'Dictionary',
      data: [
        ['Column', 'Meaning'],
        ['a', 'The first'],
      ],
    },
    { sheet: 'Rows', data: [Object.keys(rows[0]), ...rows.map(Object.values)] },
  ];
  folder.write('book.xlsx', await writeWorkbook(sheets).toBuffer());
  const window = await open(folder.path);
  await window.rightClick(await window.file('book.xlsx'), 'Balance & Evaluate');
  await window.accept('Which sheet');
  await window.accept('Which column');
  await window.finished();
  await window.report.getByRole('tab', { name: 'Explain' }).click();
  const link = window.report.getByRole('button', { name: /^Row / }).first();
  const row = rows[Number(/\d+/.exec(await link.innerText())[0]) - 2];
  await link.click();
  await expect(window.choices).toContainText(Object.values(row).map(String));
});

test('the editor’s encoding is preferred to a guess', async ({ vscode, folder, open }) => {
  folder.write(
    '.vscode/settings.json',
    JSON.stringify({ 'evenkeel.methods': ['logistic'], 'files.encoding': 'windows1251' }),
  );
  // These two bytes are “да” in Windows-1251.
  folder.write('old.csv', Buffer.from(bankTable(300).replaceAll('"yes"', '"\xe4\xe0"'), 'latin1'));
  const window = await open(folder.path);
  await window.evaluate('old.csv');
  expect(savedRuns(vscode, folder)[0].dataset.positiveLabel).toBe('да');
});

test('a model with history asks for the earlier rows', async ({ folder, open }) => {
  const random = new Random(1);
  const rows = honestRows(random, (_, row) => ({ date: dayOf(row >> 2), card_id: `C${random.below(40)}` }));
  folder.write('past.csv', csvOf(rows.slice(0, 596)));
  folder.write('today.csv', csvOf(rows.slice(596)));
  folder.evenkeel(
    'train',
    'past.csv',
    '--method',
    'logistic',
    '--history',
    'card_id',
    '--out',
    'm.evenkeel-model.json',
  );
  const window = await open(folder.path);
  await window.rightClick(await window.file('m.evenkeel-model.json'), 'Predict with Model…');
  await window.choose('Which file does', 'today.csv');
  await window.chooseFile('Save the predictions', folder.at('scored.csv'));
  await window.choose('earlier rows', 'past.csv');
  await window.notified('Saved scored.csv: 4 rows');
});
