import { expect } from '@playwright/test';
import { openTab, ranked, table, test, withEditor } from './fixtures';

test('a running report fills in without losing focus or selection', async ({ page, exported }) => {
  const { url, json } = exported.report();
  const editor = await withEditor(page, url);
  await editor.expectRequest('ready', null);
  const [best, second, third, last] = ranked(json);
  const methods = [
    { ...best, status: 'pending' },
    { ...second, status: 'failed', error: 'Out of memory.' },
    third,
    last,
  ];
  await editor.show({ kind: 'report', report: { ...json, status: 'running', comparison: undefined, methods } });
  await editor.post({ type: 'progress', fraction: 0.4, message: 'Split 2 of 5' });

  const board = table(page, 'Leaderboard');
  await expect(page.locator('.headline')).toContainText(`${third.name} leads so far`);
  await expect(board).toContainText('Running…');
  await expect(board).toContainText('Failed: Out of memory.');
  await expect(page.getByRole('progressbar')).toHaveJSProperty('value', 0.4);
  await page.getByRole('button', { name: 'Cancel' }).click();
  await editor.expectRequest('cancel', null);

  const row = board.getByRole('button', { name: last.name });
  await row.press('Enter');
  await editor.show({ kind: 'report', report: json });
  await expect(page.locator('.headline')).toContainText(`${best.name} did best`);
  await expect(row).toBeFocused();
  await expect(row).toHaveAttribute('aria-pressed', 'true');
  await expect(page.getByRole('progressbar')).toBeHidden();
});

test('a stopped run offers to run again', async ({ page, exported }) => {
  const { url, json } = exported.report();
  const editor = await withEditor(page, url);
  await editor.show({ kind: 'report', report: { ...json, status: 'stopped' } });
  await page.getByRole('button', { name: 'Run it again' }).click();
  await editor.expectRequest('rerun', { options: json.options });
});

test('the tab, method, costs and scroll position outlive the page', async ({ page, exported }) => {
  await withEditor(page, exported.report().url);
  await page.evaluate(() => (history.scrollRestoration = 'manual'));
  await openTab(page, 'Threshold');
  await page.getByRole('combobox', { name: 'Method' }).selectOption('ekr');
  await page.getByRole('radio', { name: 'Lowest cost' }).check();
  await page.getByLabel('Cost of a miss').fill('250');
  await page.evaluate(() => window.scrollTo(0, 400));
  await expect.poll(() => page.evaluate(() => window.name)).toContain('["scroll",400]');
  await page.reload();
  await expect(page.getByRole('combobox', { name: 'Method' })).toHaveValue('ekr');
  await expect(page.getByLabel('Cost of a miss')).toHaveValue('250');
  await expect.poll(() => page.evaluate(() => window.scrollY)).toBe(400);
});

test('each action asks the editor for exactly that', async ({ page, exported }) => {
  const { url, json } = exported.report();
  const [leader] = ranked(json);
  const editor = await withEditor(page, url);
  const click = (name: string) => page.getByRole('button', { name }).click();
  const expectRerun = (change) => editor.expectRequest('rerun', { options: { ...json.options, ...change } });

  await click('Copy command');
  await editor.expectRequest('copyCommand', null);
  await click('Export');
  await page.getByRole('menuitem', { name: 'Markdown' }).click();
  await editor.expectRequest('export', { format: 'markdown' });

  await openTab(page, 'Threshold');
  await page.getByRole('radio', { name: 'Lowest cost' }).check();
  await page.getByLabel('Cost of a miss').fill('');
  for (const name of ['Train with this objective', 'Rerun with this objective'])
    await expect(page.getByRole('button', { name })).toBeDisabled();
  await page.getByLabel('Cost of a miss').fill('40');
  const optimize = { goal: 'cost', miss: 40, falseAlarm: 1 };
  await click('Train with this objective');
  await editor.expectRequest('train', { method: leader.id, optimize });
  await click('Rerun with this objective');
  await expectRerun({ optimize });

  await openTab(page, 'Explain');
  await table(page, 'Misses').getByRole('button').first().click();
  await editor.expectRequest('openLine', { line: leader.mistakes.misses[0].line });

  await openTab(page, 'Data');
  await click('Leave out: heat');
  await expectRerun({ exclude: ['heat'] });
  await click('Use it: id');
  await expectRerun({ include: ['id'] });
  await click('Read as categories: shift');
  await expectRerun({ categorical: ['shift'] });
  await click('Change: Separator');
  await page.getByRole('menuitem', { name: 'Semicolon' }).click();
  await expectRerun({ separator: ';', target: undefined, positive: undefined });

  await editor.post({ type: 'reply', error: 'The file has moved.' });
  await expect(page.getByRole('alert')).toContainText('The file has moved.');
});

test('give-away columns are a warning of their own, one click from being left out', async ({ page, exported }) => {
  const { url, json } = exported.report();
  const editor = await withEditor(page, url);
  // A leader at chance adds a sentence before the one about give-aways.
  const methods = json.methods.map((m) => ({ ...m, metrics: { ...m.metrics, rocAuc: 0.5, averagePrecision: 0.13 } }));
  const dataset = { ...json.dataset, giveAways: [{ name: 'heat', reason: 'It is too good.' }] };
  await editor.show({ kind: 'report', report: { ...json, methods, dataset } });
  const leak = page.locator('.notice', { hasText: 'heat seems to give the target away' });
  await expect(page.locator('.notice', { hasText: 'not clearly better than guessing' })).toBeVisible();
  await leak.getByRole('button', { name: 'Rerun without it' }).click();
  await editor.expectRequest('rerun', { options: { ...json.options, exclude: ['heat'] } });
});

test('a direction override in a name cannot reverse the figures after it', async ({ page, exported }) => {
  const { url, json } = exported.report();
  const editor = await withEditor(page, url);
  await editor.show({ kind: 'report', report: { ...json, dataset: { ...json.dataset, target: 'fault\u202E' } } });
  await expect(page.locator('.headline')).toContainText('fault\uFFFD is');
  await expect(page.locator('header')).toContainText('fault\uFFFD is');
});

test('two runs side by side show what differs and by how much', async ({ page, exported }) => {
  const { url, json } = exported.report();
  const other = exported.study().json.sets[0].report;
  const editor = await withEditor(page, url);
  await editor.show({ kind: 'comparison', reports: [json, other] });
  await expect(table(page, 'What differs').getByRole('rowheader')).toHaveText(['Data', 'Methods', 'Threshold']);
  const [a, b] = [json, other].map(({ methods }) => methods.find(({ id }) => id === 'logistic'));
  const change = b.metrics.averagePrecision - a.metrics.averagePrecision;
  const cells = table(page, 'Scores').getByRole('row', { name: a.name }).getByRole('cell');
  await expect(cells.last()).toHaveText(`${change < 0 ? '−' : '+'}${Math.abs(change).toFixed(3)}`);
});

test('a class that is found alone leads back to every class', async ({ page, exported }) => {
  const { url, json } = exported.report();
  const editor = await withEditor(page, url);
  const { positiveLabel, classes } = json.dataset;
  const dataset = { ...json.dataset, classes: classes.with(0, { ...classes[0], label: `not ${positiveLabel}` }) };
  await editor.show({
    kind: 'report',
    report: { ...json, dataset, options: { ...json.options, positive: positiveLabel } },
  });
  await openTab(page, 'Data');
  await page.getByRole('button', { name: 'Find every class' }).click();
  await editor.expectRequest('rerun', { options: { ...json.options, positive: undefined } });
});

test('a report that cannot be drawn says so, and the next one draws', async ({ page, exported }) => {
  const { url, json } = exported.classes();
  const editor = await withEditor(page, url);
  await editor.show({ kind: 'report', report: { ...json, dataset: { ...json.dataset, classes: [] } } });
  await expect(page.getByRole('alert')).toContainText('This report is damaged');
  await editor.show({ kind: 'report', report: json });
  await expect(table(page, 'Leaderboard')).toBeVisible();
});
