import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { chart, expectAccessible, openTab, ranked, table, test, withEditor } from './fixtures';

test('the gain follows the capacity and the stakes', async ({ page, exported }) => {
  const { url, json } = exported.acting();
  const [{ gain }] = ranked(json);
  await page.goto(url);
  await openTab(page, 'Threshold');
  const cells = table(page, 'Back-tested gain').locator('tbody tr').first().locator('td');
  const top = gain.find(({ rows }) => rows === 33);
  await expect(cells.nth(1)).toHaveText(String(top.positives));
  await page.getByLabel('Cost of acting').fill('100');
  await page.getByLabel('Success rate').fill('50');
  await expect(cells.nth(2).locator('strong')).toHaveText(
    `−${Math.round(3300 - top.value / 2).toLocaleString('en-US')}`,
  );
  await page.getByRole('slider', { name: 'Rows to act on' }).press('End');
  await expect(cells.nth(0)).toHaveText('400');
  await expect(cells.nth(1)).toHaveText('50');
  await expectAccessible(page);
});

test('subgroups, effects and odds ratios are shown', async ({ page, exported }) => {
  await page.goto(exported.acting().url);
  await openTab(page, 'Metrics');
  await expect(table(page, 'by shift').getByRole('rowheader')).toHaveText(['0', '1', '2', '3']);
  await page.getByText('As in the papers').click();
  await expect(table(page, 'Every metric')).toBeVisible();
  await expectAccessible(page);
  await openTab(page, 'Explain');
  await expect(chart(page, 'heat').locator('.canvas svg')).toBeVisible();
  await expect(table(page, 'Odds ratios').getByRole('row', { name: 'heat' }).locator('strong')).toBeVisible();
  await expectAccessible(page);
});

test('the summary prints on one page and names no metric', async ({ page, exported }) => {
  await page.goto(pathToFileURL(exported.acting().summary).href);
  await expect(table(page, 'Back-tested gain')).toBeVisible();
  await expect(table(page, 'Main drivers').getByRole('rowheader').first()).toHaveText('heat');
  await expect(page.locator('main')).not.toContainText(/precision|recall|AUC|F1|R-10/i);
  await expectAccessible(page);
  expect((await page.pdf({ format: 'A4' })).toString('latin1').match(/\/Type \/Page\b/g)).toHaveLength(1);
});

test('the list shows its rows before their reasons, as text, and says why it failed', async ({ page, exported }) => {
  const { url, json } = exported.acting();
  const editor = await withEditor(page, url);
  await editor.post({ type: 'scoresKept', kept: true });
  await editor.show({ kind: 'report', report: json });
  await openTab(page, 'Threshold');
  const answer = async (input: object, outcome: object) => {
    await expect.poll(editor.lastRequest).toMatchObject({ input });
    await editor.post({ type: 'outcome', id: editor.lastRequest().id, ...outcome });
  };
  const row = { line: 7, name: '<b>Ann</b>', probability: 0.9, value: 10, expectedGain: 9, outcome: 'Yes' };
  await answer({ from: 0, reasons: false }, { output: { from: 0, total: 33, nameColumn: 'who', rows: [row] } });
  const list = table(page, 'Rows to act on');
  await expect(list.getByRole('rowheader')).toHaveText('<b>Ann</b>');
  await answer({ reasons: true }, { output: { from: 0, total: 33, rows: [{ ...row, reasons: ['heat is 9'] }] } });
  await expect(list).toContainText('heat is 9');
  await expect(page.getByText('associations, not causes')).toBeVisible();
  // The stand-in for the editor has no theme.
  await expectAccessible(page, 'color-contrast');

  await page.getByRole('button', { name: 'Next' }).click();
  await answer({ from: 10 }, { error: 'The file has changed.' });
  await expect(page.getByRole('alert')).toContainText('The file has changed.');
  await page.getByRole('spinbutton', { name: 'Rows to act on' }).fill('2.5');
  await expect(page.getByRole('button', { name: 'Update the list' })).toBeDisabled();
});

test('where a score column leads, Train offers the best method that has a model', async ({ page, exported }) => {
  const { url, json } = exported.report();
  const [best, second, ...rest] = ranked(json);
  const methods = [{ ...best, id: 'column:risk', name: 'Column risk' }, second, ...rest];
  const editor = await withEditor(page, url);
  await editor.show({ kind: 'report', report: { ...json, methods, comparison: undefined } });
  await page.getByRole('button', { name: `Train ${second.name}…` }).click();
  await editor.expectRequest('train', { method: second.id, optimize: json.options.optimize });
});

test('a tab opens at its start, however far down the last one was', async ({ page, exported }) => {
  await page.setViewportSize({ width: 800, height: 500 });
  await page.goto(exported.acting().url);
  await page.getByRole('button', { name: 'Set the threshold' }).click();
  await expect(page.getByRole('heading', { name: 'Whom to act on' })).toBeInViewport();
  await page.getByRole('heading', { name: 'Probabilities' }).scrollIntoViewIfNeeded();
  await openTab(page, 'Overview');
  await expect(page.getByText('Checks', { exact: true })).toBeInViewport();
});
