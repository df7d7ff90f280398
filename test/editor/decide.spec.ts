import { pathToFileURL } from 'node:url';
import { bankTable } from '../support/tables';
import { expect, savedRuns, test } from './fixtures';

const rowsOf = (text: string) =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => line.replaceAll('"', '').split(';'));

test('from a report to costs, a model, predictions, a balanced copy and a page to share', async ({
  vscode,
  folder,
  open,
}) => {
  folder.useMethods('random-forest', 'logistic');
  folder.write('bank.csv', bankTable(800));
  folder.write('new.csv', bankTable(200, { seed: 2, labelled: false }));
  const window = await open(folder.path);
  const saved = (name: string) => window.notified(`Saved ${name}`);
  await window.evaluate('bank.csv');
  const headline = await window.report.locator('.headline').innerText();

  await test.step('set costs and train', async () => {
    await window.report.getByRole('tab', { name: 'Threshold' }).click();
    await window.report.getByText('Lowest cost').click();
    await window.report.getByLabel('Cost of a miss').fill('40');
    await window.report.getByLabel('Cost of a false alarm').fill('5');
    await window.report.getByRole('button', { name: 'Train with this objective…' }).click();
    await window.chooseFile('Save the model', folder.at('bank.evenkeel-model.json'));
    await saved('bank.evenkeel-model.json');
  });
  const model = JSON.parse(folder.read('bank.evenkeel-model.json'));
  expect(model.options.optimize).toEqual({ goal: 'cost', miss: 40, falseAlarm: 5 });
  expect(headline).toContain(model.method.name);

  await test.step('predict a second file', async () => {
    await window.rightClick(await window.file('new.csv'), 'Predict with Model…');
    await window.accept('Which model');
    await window.chooseFile('Save the predictions', folder.at('scored.csv'));
    await saved('scored.csv');
    const [header, ...rows] = rowsOf(folder.read('scored.csv'));
    expect(header.slice(-2)).toEqual(['probability', 'prediction']);
    expect(rows.map((row) => row.slice(0, -2))).toEqual(rowsOf(folder.read('new.csv')).slice(1));
    // Every tenth row was made a "yes".
    const flagged = (yes: boolean) => rows.filter((row, i) => (i % 10 === 0) === yes && row.at(-1) === 'yes').length;
    expect(flagged(true) / 20).toBeGreaterThan(2 * (flagged(false) / 180));
  });

  await test.step('list the flagged rows', async () => {
    await window.notifications.getByRole('button', { name: 'List Flagged Rows…' }).click();
    await window.chooseFile('Save the flagged rows', folder.at('calls.csv'));
    await window.tabs.filter({ hasText: 'calls.csv' }).getByRole('button', { name: 'Close' }).click();
    const [header, ...rows] = rowsOf(folder.read('scored.csv'));
    const calls = rows.filter((row) => row.at(-1) === 'yes').sort((a, b) => Number(b.at(-2)) - Number(a.at(-2)));
    expect(rowsOf(folder.read('calls.csv'))).toEqual([header, ...calls]);
  });

  await test.step('save a balanced copy', async () => {
    await window.rightClick(await window.file('bank.csv'), 'Save Balanced Copy…');
    await window.accept('Which column');
    await window.choose('Which sampler', 'smote');
    await window.accept('How many rare rows', '1:2');
    await window.chooseFile('Save the balanced copy', folder.at('balanced.csv'));
    await saved('balanced.csv');
    const [header, ...rows] = rowsOf(folder.read('balanced.csv'));
    expect(header.slice(-3)).toEqual(['y', 'synthetic', 'source_row']);
    expect(['no', 'yes'].map((label) => rows.filter((row) => row.at(-3) === label).length)).toEqual([720, 360]);
  });

  await test.step('export, and open the page offline', async () => {
    await window.command('Notifications: Clear All Notifications');
    await window.report.getByRole('button', { name: 'Export' }).click();
    await window.report.getByRole('menuitem', { name: 'HTML page' }).click();
    await window.chooseFile('Export as HTML', folder.at('report.html'));
    await saved('report.html');
    const offline = await vscode.context.browser()!.newContext({ offline: true });
    const page = await offline.newPage();
    const requests: string[] = [];
    page.on('request', (request) => requests.push(request.url()));
    const address = pathToFileURL(folder.at('report.html')).href;
    await page.goto(address);
    await expect(page.locator('.headline')).toHaveText(headline);
    await expect(page.locator('figure [aria-label=line]')).toHaveCount(2 * 3);
    expect(requests).toEqual([address]);
    await offline.close();
  });
  expect(folder.read('bank.csv')).toBe(bankTable(800));
});

test('a model that needs a column which new rows lack is trained again without it', async ({ folder, open }) => {
  folder.write('bank.csv', bankTable(300));
  const [header, ...rows] = rowsOf(bankTable(50, { seed: 2, labelled: false }));
  const lacking = [header, ...rows].map((row) => row.filter((_, column) => header[column] !== 'duration').join(';'));
  folder.write('new.csv', lacking.join('\n'));
  folder.evenkeel('train', 'bank.csv', '--method', 'logistic', '--optimize', 'f1', '--out', 'old.evenkeel-model.json');
  const window = await open(folder.path);
  const scoreNewRows = async () => {
    await window.choose('Which file does', 'new.csv');
    await window.chooseFile('Save the predictions', folder.at('scored.csv'));
  };

  await window.rightClick(await window.file('old.evenkeel-model.json'), 'Predict with Model…');
  await scoreNewRows();
  await window.notified('lacks the column "duration"');
  folder.write('bank.csv', bankTable(310));
  await window.notifications.getByRole('button', { name: 'Train Without It…' }).click();
  await window.answerDialog('bank.csv has changed', 'Go On');
  await expect(window.quickInput.getByRole('textbox')).toHaveValue(/old-without-duration\.evenkeel-model\.json$/);
  await window.chooseFile('Save the model', folder.at('new.evenkeel-model.json'));
  await window.notifications.getByRole('button', { name: 'Predict with It…' }).click();
  await scoreNewRows();
  await window.notified('Saved scored.csv: 50 rows');
  const [before, after] = ['old', 'new'].map((name) => JSON.parse(folder.read(`${name}.evenkeel-model.json`)));
  expect(after.options).toEqual({ ...before.options, exclude: ['duration'] });
});

test('a job never writes over its input, and a cancelled one leaves no file', async ({ folder, open }) => {
  folder.write('bank.csv', bankTable(60_000));
  const window = await open(folder.path);
  const trainInto = async (name: string) => {
    await window.rightClick(await window.file('bank.csv'), 'Train Model…');
    await window.accept('Which column');
    await window.choose('Which method', 'smote-bagging');
    await window.choose('Train ', 'Method options');
    await window.choose('Which option', 'members');
    await window.accept('smote-bagging.members', '2000');
    await window.accept('Train ');
    await window.chooseFile('Save the model', folder.at(name));
  };
  await trainInto('bank.csv');
  await window.accept('already exists');
  await expect(window.notifications).toHaveText([/is never overwritten/]);
  await window.command('Notifications: Clear All Notifications');

  await trainInto('slow.evenkeel-model.json');
  await window.notified('Training SMOTE');
  await window.notifications.getByRole('button', { name: 'Cancel' }).click();
  await expect(window.notifications).toHaveCount(0);
  expect(folder.names()).toEqual(['bank.csv']);
  expect(folder.read('bank.csv')).toBe(bankTable(60_000));
});

test('the page saves a chart and reruns with a new objective, and selected files make a study', async ({
  vscode,
  folder,
  open,
}) => {
  folder.useMethods('tree', 'logistic');
  for (const seed of [1, 2, 3]) folder.write(`set${seed}.csv`, bankTable(200, { seed }));
  const window = await open(folder.path);
  await window.evaluate('set1.csv');
  await window.report.getByRole('button', { name: 'Save chart: ROC' }).click();
  await window.report.getByRole('menuitem', { name: 'PNG' }).click();
  await window.chooseFile('Save the chart', folder.at('roc.png'));
  await window.notified('Saved roc.png');
  expect(folder.read('roc.png').slice(1, 4)).toBe('PNG');
  await window.command('Notifications: Clear All Notifications');

  await window.report.getByRole('tab', { name: 'Threshold' }).click();
  await window.report.getByText('Best G-mean').first().click();
  await window.report.getByRole('button', { name: 'Rerun with this objective' }).click();
  await expect(window.tabs).toHaveCount(2);
  await expect
    .poll(() => savedRuns(vscode, folder).map(({ options }) => options.optimize?.goal))
    .toEqual(['f1', 'gmean']);

  await (await window.file('set2.csv')).click();
  await (await window.file('set3.csv')).click({ modifiers: ['ControlOrMeta'] });
  await window.rightClick(await window.file('set3.csv'), 'Run a Study…');
  await window.accept('Study of 2 files');
  await expect(window.report.getByRole('button', { name: /^set\d/ })).toHaveText(['set2', 'set3']);
});
