import { Random } from '../../src/engine/math/random';
import { honestRows } from '../checks/simulation';
import { csvOf } from '../jobs/sample-rows';
import { expect, test } from './fixtures';

test('a model opens as a page, and its check is listed and exported', async ({ folder, open }) => {
  folder.write('old.csv', csvOf(honestRows(new Random(1))));
  folder.write('new.csv', csvOf(honestRows(new Random(2)).map((row) => ({ ...row, a: 1000 * row.a }))));
  folder.evenkeel('train', 'old.csv', '--target', 'label', '--method', 'logistic', '--out', 'm.evenkeel-model.json');
  const window = await open(folder.path);
  // While a window starts, VS Code can open a file as text before it knows of any custom editor.
  await expect(async () => {
    if (await window.tabs.count()) await window.command('View: Close All Editors');
    await (await window.file('m.evenkeel-model.json')).click();
    await expect(window.page.locator('iframe.webview')).toBeAttached({ timeout: 10_000 });
  }).toPass();
  await expect(window.report.getByText('Predicts whether label is “1”, from 3 columns.')).toBeVisible();

  await window.report.getByRole('button', { name: 'Check on new data…' }).click();
  await window.choose('Which new rows', 'new.csv');
  await expect(window.report.getByText('cannot be trusted until a column is mended')).toBeVisible();
  await expect((await window.runs()).filter({ hasText: 'Check: fails' })).toHaveCount(1);

  await window.report.getByRole('button', { name: 'Export' }).click();
  await window.report.getByRole('menuitem', { name: 'Markdown' }).click();
  await window.chooseFile('Export as Markdown', folder.at('check.md'));
  await window.notified('Saved check.md');
  expect(folder.read('check.md')).toContain('# Check on new.csv');
});
