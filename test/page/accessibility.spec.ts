import { expect } from '@playwright/test';
import { expectAccessible, openTab, table, tabNames, test, withEditor } from './fixtures';

for (const colorScheme of ['light', 'dark'] as const) {
  test(`every tab and a study pass axe in ${colorScheme}`, async ({ page, exported }) => {
    await page.emulateMedia({ colorScheme });
    await page.goto(exported.report().url);
    await table(page, 'Leaderboard').getByRole('button', { name: 'EKR' }).click();
    for (const name of tabNames) {
      await openTab(page, name);
      await expectAccessible(page);
    }
    for (const { url } of [exported.classes(), exported.study()]) {
      await page.goto(url);
      await expectAccessible(page);
    }
  });
}

test('nothing spills out of a pane 400 pixels wide', async ({ page, exported }) => {
  const spill = () => page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);
  await page.setViewportSize({ width: 400, height: 800 });
  await withEditor(page, exported.study().url);
  await expect(page.locator('.canvas svg')).toBeVisible();
  expect(await spill()).toBe(0);
  for (const { url } of [exported.report(), exported.classes(), exported.hostile(), exported.acting()]) {
    await page.goto(url);
    for (const name of tabNames) {
      await openTab(page, name);
      await expect(page.locator('.canvas:empty')).toHaveCount(0);
      expect(await spill(), name).toBe(0);
    }
  }
});
