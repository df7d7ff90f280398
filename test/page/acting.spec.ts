import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { chart, expectAccessible, openTab, ranked, table, test } from './fixtures';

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
