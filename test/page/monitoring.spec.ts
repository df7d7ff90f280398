import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, type Page } from '@playwright/test';
import { Random } from '../../src/engine/math/random';
import { modelCard } from '../../src/io/model/model-card';
import { loadModel } from '../../src/io/model/model-file';
import { dayOf, honestRows } from '../checks/simulation';
import { csvOf } from '../jobs/sample-rows';
import { chart, expectAccessible, table, test, withEditor } from './fixtures';
import { threeClassTable } from './tables';

const HOSTILE = '<img src=x onerror=alert(1)>';
const cli = resolve('dist/cli.js');
let folder: string;
let exitCode: number | null;
const at = (name: string) => join(folder, name);
const url = () => pathToFileURL(at('check.html')).href;
const cardOf = async (path: string) => ({ kind: 'model', model: modelCard(await loadModel(path), 'saved model') });
const spill = (page: Page) =>
  page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);

test.beforeAll(() => {
  folder = mkdtempSync(join(tmpdir(), 'evenkeel-check-'));
  const random = new Random(1);
  const rows = (first: number, scale: number) =>
    honestRows(random, (_, row) => ({ day: dayOf(first + (row >> 2)), [HOSTILE]: scale * (5 + random.uniform()) }));
  writeFileSync(at('old.csv'), csvOf(rows(0, 1)));
  writeFileSync(at('new.csv'), csvOf(rows(150, 100)));
  writeFileSync(at('kinds.csv'), threeClassTable());
  const words = (line: string) => [cli, ...line.split(' ')];
  for (const line of ['old.csv --target label --time-column day --out m.json', 'kinds.csv --out kinds.json'])
    execFileSync(process.execPath, words(`train ${line} --method logistic`), { cwd: folder, stdio: 'pipe' });
  const check = words('check m.json new.csv --html check.html --out check.json');
  exitCode = spawnSync(process.execPath, check, { cwd: folder }).status;
});
test.afterAll(() => rmSync(folder, { recursive: true }));

test('a failed check is exported with its verdict, figures, periods and columns', async ({ page }) => {
  expect(exitCode).toBe(3);
  expect(readFileSync(at('check.html'), 'utf8')).not.toContain(folder);
  const { labelled, periods } = JSON.parse(readFileSync(at('check.json'), 'utf8'));
  await page.goto(url());
  await expect(page.locator('.headline')).toContainText(`a column is mended. The numbers in "${HOSTILE}"`);
  await expect(table(page, 'Figures').getByRole('row', { name: 'Average precision' })).toContainText(
    labelled.metrics.averagePrecision.toFixed(3),
  );
  await expect(table(page, 'Periods').getByRole('rowheader')).toHaveText(periods.map((p) => `${p.from} to ${p.to}`));
  await expect(chart(page, HOSTILE)).toContainText('Needs mending: shift 90%');
  await page.getByRole('button', { name: 'Chart more columns' }).click();
  await expect(page.getByRole('figure', { name: /^[abc]$/ })).toHaveCount(3);
  await expect(page.getByRole('button', { name: 'Export' })).toHaveCount(0);
});

test('a model’s page says what it predicts, and its buttons ask the editor', async ({ page }) => {
  const editor = await withEditor(page, url());
  await editor.show(await cardOf(at('m.json')));
  await expect(page.locator('.headline')).toHaveText('Predicts whether label is “1”, from 5 columns.');
  await expect(table(page, 'Columns').getByRole('row', { name: HOSTILE })).toContainText(/Numbers5\.\d+ to 5\.\d+/);
  await expect(page.getByText('Left out: day')).toHaveCount(0);
  for (const [button, request] of Object.entries({ Predict: 'predict', Check: 'check', ONNX: 'exportModel' })) {
    await page.getByRole('button', { name: button }).click();
    await editor.expectRequest(request, null);
  }
  await editor.show(await cardOf(at('kinds.json')));
  await expect(table(page, 'Classes').getByRole('rowheader')).toHaveCount(3);
  await editor.show(await cardOf('test/formats/version-1/auto.evenkeel-model.json'));
  await expect(page.getByText('A model from version 0.2.0 keeps no figures')).toBeVisible();
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`a check and a model pass axe in ${colorScheme}, and fit a narrow pane`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 400, height: 800 });
    await page.goto(url());
    await expect(page.locator('.canvas svg')).toHaveCount(6);
    await expectAccessible(page);
    expect(await spill(page)).toBe(0);

    const editor = await withEditor(page, url());
    await editor.show(await cardOf(at('m.json')));
    await expect(table(page, 'Columns')).toBeVisible();
    // Without an editor to supply a theme, the page takes the exported one.
    await page.evaluate(() => document.body.classList.add('exported'));
    await expectAccessible(page);
    expect(await spill(page)).toBe(0);
  });
}
