import { expect, type Page } from '@playwright/test';
import { chart, counts, openTab, ranked, table, test } from './fixtures';

const explored = (page: Page) => counts(table(page, 'Confusion matrix: exploratory'));

/** The counts at every threshold of the leader, straight from its splits. */
function everyPoint(report) {
  const curves = ranked(report)[0].splits.map(({ curve }) => curve);
  const total = (threshold, cell) =>
    curves.reduce((sum, curve) => sum + (curve[cell][curve.thresholds.findLastIndex((t) => t >= threshold)] ?? 0), 0);
  return curves.flatMap(({ thresholds }) => thresholds).map((t) => ({ tp: total(t, 'tp'), fp: total(t, 'fp') }));
}

test.beforeEach(async ({ page, exported }) => {
  await page.goto(exported.report().url);
  await openTab(page, 'Threshold');
});

const presets = [
  { name: 'Best G-mean', fields: {}, merit: (tp, fp) => tp * (350 - fp) },
  { name: 'Best F1', fields: {}, merit: (tp, fp) => tp / (tp + fp + 50) },
  { name: 'Recall at least', fields: { 'Least recall': '70' }, merit: (tp, fp) => (tp >= 35 ? -fp : -Infinity) },
  { name: 'Precision at least', fields: { 'Least precision': '50' }, merit: (tp, fp) => (tp >= fp ? tp : -Infinity) },
  { name: 'Flag at most', fields: { 'Most rows flagged': '5' }, merit: (tp, fp) => (tp + fp <= 20 ? tp : -Infinity) },
  {
    name: 'Lowest cost',
    fields: { 'Cost of a miss': '120', 'Cost of a false alarm': '7.5' },
    merit: (tp, fp) => -(120 * (50 - tp) + 7.5 * fp),
  },
];

for (const { name, fields, merit } of presets) {
  test(`“${name}” finds the same optimum as brute force`, async ({ page, exported }) => {
    await page.getByRole('radio', { name }).check();
    for (const [label, value] of Object.entries<string>(fields)) await page.getByLabel(label).fill(value);
    const best = Math.max(...everyPoint(exported.report().json).map(({ tp, fp }) => merit(tp, fp)));
    await expect.poll(() => explored(page).then(([tp, , fp]) => merit(tp, fp))).toBe(best);
  });
}

test('a cost is set against flagging no row and every row', async ({ page }) => {
  await page.getByRole('radio', { name: 'Lowest cost' }).check();
  await page.getByLabel('Cost of a miss').fill('9');
  await page.getByLabel('Cost of a false alarm').fill('2');
  // Of the 400 rows, 50 are rare.
  await expect(page.locator('.outcome')).toContainText('against 450 for flagging none and 700 for flagging all.');
  const [tp, fn, fp] = await explored(page);
  await expect(page.locator('.outcome strong')).toHaveText([`${tp + fp} of 400`, String(9 * fn + 2 * fp)]);
});

test('the overview leads here', async ({ page }) => {
  await openTab(page, 'Overview');
  await page.getByRole('button', { name: 'Set the threshold' }).click();
  await expect(page.getByRole('slider')).toBeVisible();
  await expect(page.getByRole('tab', { name: 'Threshold' })).toBeFocused();
});

test('the slider moves the counts and both points, and leaves the plots and the honest figures alone', async ({
  page,
}) => {
  const plots = await page.locator('.draggable .canvas > svg').elementHandles();
  const honest = table(page, 'Figures at this threshold').locator('tbody tr:last-child td');
  const before = await honest.allTextContents();
  const places = () => page.locator('.marker').evaluateAll((all) => all.map((one) => one.getAttribute('transform')));
  await expect(page.locator('.marker')).toHaveCount(2);
  const start = await places();

  await page.getByRole('slider').press('End');
  await expect.poll(() => explored(page)).toEqual([50, 0, 350, 0]);
  (await places()).forEach((place, i) => expect(place).not.toBe(start[i]));
  await expect(page.getByRole('radio', { checked: true })).toHaveCount(0);
  await page.getByRole('slider').press('Home');
  await expect.poll(() => explored(page)).toEqual([0, 50, 0, 350]);

  await expect(honest).toHaveText(before);
  expect(plots).toHaveLength(2);
  for (const plot of plots) expect(await plot.evaluate((svg) => svg.isConnected)).toBe(true);
});

test('a point can be dragged along a curve', async ({ page }) => {
  const plot = chart(page, 'ROC').locator('.canvas');
  await plot.hover();
  const { x, y, width } = (await plot.boundingBox())!;
  await page.mouse.down();
  await page.mouse.move(x + width + 10, y, { steps: 4 });
  await expect.poll(() => explored(page)).toEqual([50, 0, 350, 0]);
});

test('a number that makes no sense is named and changes nothing', async ({ page }) => {
  await page.getByRole('radio', { name: 'Recall at least' }).check();
  await expect(page.getByLabel('Least recall')).toHaveValue('90');
  const before = await explored(page);
  await page.getByLabel('Least recall').fill('140');
  await expect(page.getByText('Enter a number above 0, up to 100.')).toBeVisible();
  expect(await explored(page)).toEqual(before);
});

test('it opens on the run’s own threshold and counts', async ({ page, exported }) => {
  const { tp, fn, fp, tn } = ranked(exported.report().json)[0].confusion;
  expect(await explored(page)).toEqual([tp, fn, fp, tn]);
  await expect(page.getByRole('heading', { name: 'At this threshold' })).toContainText('The run’s own');
  await page.getByRole('radio', { name: 'Best F1' }).check();
  await expect(page.getByRole('heading', { name: 'At this threshold' })).toContainText('Exploratory');
});
