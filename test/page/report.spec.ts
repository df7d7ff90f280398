import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { chart, counts, openTab, ranked, table, tabNames, test } from './fixtures';
import { hostile } from './tables';

test('the overview shows the report’s own figures, best first', async ({ page, exported }) => {
  const { url, json } = exported.report();
  const methods = ranked(json);
  const { tp, fp, fn, tn } = methods[0].confusion;
  await page.goto(url);

  await expect(page.locator('.headline')).toContainText(`${methods[0].name} did best: it caught ${tp} of the 50 rows`);
  const board = table(page, 'Leaderboard');
  await expect(board.locator('.method .name')).toHaveText(methods.map(({ name }) => name));
  const columns = ['averagePrecision', 'rocAuc', 'gMean', 'f1', 'precision', 'recall'];
  await expect(board.locator('.figure')).toHaveText(
    methods.flatMap((m) => columns.map((id) => m.metrics[id].toFixed(3))),
  );
  await expect(board.locator('td .interval')).toHaveText(
    methods.map((m) => m.intervals.averagePrecision.map((end) => end.toFixed(3)).join('–')),
  );
  await expect(board.getByRole('row', { name: 'Guessing' })).toContainText('0.125');
  expect(await counts(table(page, 'Confusion matrix'))).toEqual([tp, fn, fp, tn]);
  // One line for each method, and one for guessing.
  await expect(chart(page, 'ROC').locator('[aria-label=line]')).toHaveCount(methods.length + 1);
  await expect(page.getByRole('button', { name: /Export|Train|Copy command/ })).toHaveCount(0);
});

test('sorting, selecting, explanations and tabs work from the keyboard', async ({ page, exported }) => {
  const { url, json } = exported.report();
  await page.goto(url);
  const names = table(page, 'Leaderboard').locator('.method .name');
  const byRecall = ranked(json).toSorted((a, b) => b.metrics.recall - a.metrics.recall);

  await page.getByRole('button', { name: 'Recall', exact: true }).focus();
  await expect(page.getByRole('tooltip')).toHaveText('Of the positive rows, the share that were flagged.');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('tooltip')).toBeHidden();
  await page.keyboard.press('Enter');
  await expect(names).toHaveText(byRecall.map(({ name }) => name));

  for (const key of ['Tab', 'Tab', 'Tab', 'Space']) await page.keyboard.press(key);
  await expect(table(page, `Confusion matrix: ${byRecall[1].name}`)).toBeVisible();
  await page.getByRole('tab', { name: 'Overview' }).focus();
  await page.keyboard.press('ArrowRight');
  await expect(page.getByRole('combobox', { name: 'Method' })).toHaveValue(byRecall[1].id);
});

test('the fixed rule replaces the tuned figures on request', async ({ page, exported }) => {
  const { url, json } = exported.report();
  const ekr = json.methods[1];
  await page.goto(url);
  await openTab(page, 'Metrics');
  await expect(table(page, 'Significance').locator('tbody tr')).toHaveCount(3);
  await expect(table(page, 'Every metric')).toBeHidden();
  await page.getByText('As in the papers').click();
  await page.getByRole('combobox', { name: 'Threshold' }).selectOption('fixed');
  const { tp, fp, fn, tn } = ekr.fixedRule.confusion;
  await expect.poll(() => counts(table(page, `Confusion matrix: ${ekr.name}`))).toEqual([tp, fn, fp, tn]);
});

test('EKR shows its clusters, and a profile for any k', async ({ page, exported }) => {
  const { url, json } = exported.report();
  const { chosenK, clusters } = json.methods[1].details;
  await page.goto(url);
  await openTab(page, 'Balancing');
  await page.getByRole('combobox', { name: 'Method' }).selectOption('ekr');
  await expect(chart(page, 'What EKR did to the rows').locator('.canvas svg')).toBeVisible();
  await expect(chart(page, `Silhouette profile for k = ${chosenK}`)).toBeVisible();
  const sizes = table(page, 'What happened to each cluster').locator('td:nth-child(2)');
  await expect(sizes).toHaveText(clusters.map(({ size }) => String(size)));
  await page.getByRole('combobox', { name: 'Profile for k' }).selectOption('9');
  await expect(chart(page, 'Silhouette profile for k = 9').locator('[aria-label=area]')).toHaveCount(9);
});

test('a multi-class report has the whole matrix and a curve for each class', async ({ page, exported }) => {
  const { url, json } = exported.classes();
  const [{ matrix }] = ranked(json);
  await page.goto(url);
  await expect.poll(() => counts(table(page, 'Confusion matrix'))).toEqual(matrix.flat());
  await expect(chart(page, 'ROC').getByRole('listitem')).toHaveText([
    ...json.dataset.classes.map((c) => `Class “${c.label}”`),
    'Guessing',
  ]);
  await openTab(page, 'Threshold');
  await page.getByLabel('Class against the rest').selectOption({ label: 'birch' });
  await expect(table(page, 'Confusion matrix').getByRole('rowheader')).toHaveText(['birch', 'Others']);
  const [caught, missed] = await counts(table(page, 'Confusion matrix'));
  expect(caught + missed).toBe(120);
});

test('with many classes, a histogram sets one class, filled, against the rest, outlined', async ({
  page,
  exported,
}) => {
  const { url, json } = exported.classes();
  await page.goto(url);
  await openTab(page, 'Data');
  await page.getByLabel('Class against the rest').selectOption({ label: 'birch' });
  await expect(page.locator('.legend li')).toHaveText(['kind is not “birch”', 'kind is “birch”']);

  const { classes, features } = json.dataset;
  const birch = classes.findIndex(({ label }) => label === 'birch');
  const bins = features[0].distribution.map(({ counts }) => [
    counts[0] + counts[1] + counts[2] - counts[birch],
    counts[birch],
  ]);
  // Each side has 120 rows, so the heights are in proportion to the counts.
  const tallest = Math.max(...bins.flat());
  const bars = page.locator('.distribution').first().locator('rect[stroke]');
  const drawn = await bars.evaluateAll((all) =>
    all.map((bar) => [Number(bar.getAttribute('height')), bar.getAttribute('fill-opacity') === '1']),
  );
  expect(drawn).toEqual(bins.flat().map((rows, i) => [expect.closeTo((26 * rows) / tallest), i % 2 === 1]));
});

test('the leaderboard fits half a window', async ({ page, exported }) => {
  await page.goto(exported.report().url);
  for (const width of [650, 880]) {
    await page.setViewportSize({ width, height: 900 });
    const board = page.getByRole('group', { name: 'Leaderboard' });
    expect(await board.evaluate((box) => box.scrollWidth - box.clientWidth), `at ${width}`).toBe(0);
  }
});

test('markup in names stays text, and an export holds no folder', async ({ page, exported }) => {
  const { url, html, folder, json } = exported.hostile();
  await page.goto(url);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(json.source.name);
  await expect(page.locator('.headline')).toContainText(hostile.label);
  for (const name of tabNames) {
    await openTab(page, name);
    await expect(page.locator('main').locator('img, b, script')).toHaveCount(0);
  }
  await expect(table(page, 'Columns used').getByRole('rowheader')).toHaveText([hostile.column, '__proto__']);
  await expect(table(page, 'Columns used')).toContainText(hostile.category);
  await expect(page).toHaveTitle(`${json.source.name} · EvenKeel`);
  for (const file of [html, exported.study().html]) expect(readFileSync(file, 'utf8')).not.toContain(folder);
});

test('a chart saves as SVG with plain colours and its legend, and as PNG', async ({ page, exported }) => {
  const { url, json } = exported.report();
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto(url);
  const save = async (...keys: string[]) => {
    const download = page.waitForEvent('download');
    await page.getByRole('button', { name: 'Save chart: ROC' }).focus();
    for (const key of keys) await page.keyboard.press(key);
    return readFileSync(await (await download).path());
  };
  const svg = String(await save('Enter', 'Enter'));
  expect(svg).not.toMatch(/var\(|currentColor|light-dark/);
  expect(svg).toContain('fill="rgb(31, 31, 31)"');
  for (const { name } of json.methods) expect(svg).toContain(`>${name}<`);
  const png = await save('Enter', 'ArrowDown', 'Enter');
  expect(png.toString('latin1', 1, 4)).toBe('PNG');
  expect(png.readUInt32BE(16)).toBe(2 * Number(/width="(\d+)"/.exec(svg)![1]));
});
