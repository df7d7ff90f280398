import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import AxeBuilder from '@axe-core/playwright';
import { expect, test as base, type Locator, type Page } from '@playwright/test';
import { hostileTable, rareTable, threeClassTable } from './tables';

export const tabNames = ['Overview', 'Threshold', 'Metrics', 'Explain', 'Balancing', 'Data'];

/** Runs the built command line on generated files, once for each kind of page. */
function exporter(folder: string) {
  const made = new Map();
  const make = (command: string, files: Record<string, string>, flags: string) => () => {
    const [name] = Object.keys(files);
    if (made.has(name)) return made.get(name);
    const paths = Object.entries(files).map(([file, text]) => {
      writeFileSync(join(folder, file), text);
      return join(folder, file);
    });
    const [json, html] = ['evenkeel.json', 'html'].map((ending) => join(folder, `page-${made.size}.${ending}`));
    const args = ['dist/cli.js', command, ...paths, ...flags.split(' '), '--out', json, '--html', html];
    execFileSync(process.execPath, args, { stdio: 'pipe' });
    made.set(name, { url: pathToFileURL(html).href, html, folder, json: JSON.parse(readFileSync(json, 'utf8')) });
    return made.get(name);
  };
  const sets = { 'a.csv': rareTable(2), 'b.csv': rareTable(3), 'empty.csv': '', 'c.csv': rareTable(4) };
  const summary = join(folder, 'summary.html');
  const acting = make(
    'evaluate',
    { 'worth.csv': rareTable(5) },
    `--methods logistic --top 33 --value-column load --by shift --summary ${summary}`,
  );
  return {
    acting: () => ({ ...acting(), summary }),
    report: make('evaluate', { 'faults.csv': rareTable(1) }, '--methods tree,ekr,logistic,kde-ensemble --importance'),
    classes: make('evaluate', { 'kinds.csv': threeClassTable() }, '--methods tree,logistic'),
    hostile: make('evaluate', { "&lt;b&gt; $& 'x'.csv": hostileTable() }, '--methods ekr --importance'),
    study: make('study', sets, '--methods tree,logistic,naive-bayes'),
  };
}

export const test = base.extend<object, { exported: ReturnType<typeof exporter> }>({
  exported: [
    async ({}, use) => {
      const folder = mkdtempSync(join(tmpdir(), 'evenkeel-page-'));
      await use(exporter(folder));
      rmSync(folder, { recursive: true });
    },
    { scope: 'worker' },
  ],
  // Every test also fails on a script error, a policy violation or a request for anything but the page.
  page: async ({ page }, use) => {
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    page.on('request', (request) => request.isNavigationRequest() || faults.push(request.url()));
    await use(page);
    expect(faults).toEqual([]);
  },
});

export async function openTab(page: Page, name: string) {
  await page.getByRole('tab', { name }).click();
  await expect(page.getByRole('tabpanel', { name }).locator('> h2 + *')).toBeVisible();
}

export async function expectAccessible(page: Page, ...ignored: string[]) {
  const { violations } = await new AxeBuilder({ page })
    .options({ preload: false })
    .disableRules(ignored)
    .setLegacyMode()
    .analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}

export const table = (page: Page, name: string) => page.getByRole('table', { name });
export const chart = (page: Page, name: string) => page.getByRole('figure', { name });

export async function counts(matrix: Locator) {
  return (await matrix.locator('.count').allTextContents()).map((text) => Number(text.replaceAll(',', '')));
}

export const ranked = (report) =>
  report.methods.toSorted((a, b) => b.metrics.averagePrecision - a.metrics.averagePrecision);

/** Plays the editor's side of the protocol. Its saved state outlives a reload, as in VS Code. */
export async function withEditor(page: Page, url: string) {
  const requests = [];
  await page.exposeFunction('toEditor', (message) => requests.push(message));
  await page.addInitScript(`window.acquireVsCodeApi = () => ({
    postMessage: (message) => toEditor(JSON.parse(JSON.stringify(message))),
    getState: () => (window.name ? JSON.parse(window.name) : undefined),
    setState: (state) => { window.name = JSON.stringify(state); },
  })`);
  await page.goto(url);
  const post = (message) => page.evaluate((data) => window.postMessage(data, '*'), message);
  return {
    post,
    show: (view) => post({ type: 'view', view }),
    lastRequest: () => requests.at(-1),
    expectRequest: (name: string, input: unknown) => expect.poll(() => requests.at(-1)).toEqual({ name, input }),
  };
}
