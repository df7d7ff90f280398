import { expect } from '@playwright/test';
import { chart, table, test, withEditor } from './fixtures';

test('a study shows any metric for every set, and the file that failed', async ({ page, exported }) => {
  const { url, json } = exported.study();
  await page.goto(url);
  await page.getByRole('combobox', { name: 'Metric' }).selectOption('rocAuc');
  const scores = table(page, 'Scores by data set');
  for (const { name, report, error } of json.sets) {
    const expected = report?.methods.map(({ metrics }) => metrics.rocAuc.toFixed(3)) ?? [/^Failed: .*empty/];
    expect(Boolean(error)).toBe(name.startsWith('empty'));
    const row = scores.getByRole('row').filter({ has: page.getByRole('rowheader', { name, exact: true }) });
    await expect(row.getByRole('cell')).toHaveText(expected);
  }
  // Demšar's table gives 2.343 for three methods, and 2.343 × √(3 × 4 / (6 × 3)) = 1.913.
  await expect(chart(page, 'Critical difference')).toContainText(/CD = 1\.91[34]/);
});

test('an exported study opens its reports in place', async ({ page, exported }) => {
  await page.goto(exported.study().url);
  await page.getByRole('button', { name: /^b\b/ }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('b.csv');
  await expect(table(page, 'Leaderboard')).toBeVisible();
  await page.keyboard.press('Enter');
  await expect(table(page, 'Scores by data set')).toBeVisible();
});

test('in the editor, a row opens its report and the export follows the metric', async ({ page, exported }) => {
  const editor = await withEditor(page, exported.study().url);
  await page.getByRole('button', { name: /^b\b/ }).click();
  await editor.expectRequest('openSet', { index: 1 });
  await page.getByRole('combobox', { name: 'Metric' }).selectOption('gMean');
  await page.getByRole('button', { name: 'Export' }).click();
  await page.getByRole('menuitem', { name: 'LaTeX' }).click();
  await editor.expectRequest('export', { format: 'latex', metric: 'gMean' });
});
