import { execFileSync, execSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, test as base } from '@playwright/test';
import { projectRoot } from '../support/code-server';
import { startVsCode, type VsCode } from '../support/vscode';
import type { Workbench } from '../support/workbench';

/** A new folder of the user's files. */
class Folder {
  readonly path = mkdtempSync(join(tmpdir(), 'evenkeel-folder-'));

  write(name: string, content: string | Uint8Array): string {
    mkdirSync(dirname(this.at(name)), { recursive: true });
    writeFileSync(this.at(name), content);
    return this.at(name);
  }

  /** Sets the methods that runs in this folder compare. */
  useMethods(...methods: string[]): void {
    this.write('.vscode/settings.json', JSON.stringify({ 'evenkeel.methods': methods }));
  }

  /** Runs the command line in this folder. */
  evenkeel(...args: string[]): void {
    execFileSync(process.execPath, [join(projectRoot, 'dist', 'cli.js'), ...args], { cwd: this.path, stdio: 'pipe' });
  }

  at = (name: string) => join(this.path, name);
  read = (name: string) => readFileSync(this.at(name), 'utf8');
  names = () =>
    readdirSync(this.path)
      .filter((name) => name !== '.vscode')
      .sort();
}

interface Shared {
  vsix: string;
  /** One VS Code serves every test. It trusts no folder, so all of them also show that Restricted Mode works. */
  vscode: VsCode;
}

interface Own {
  folder: Folder;
  /** Opens a window, which is closed when the test ends. */
  open: (path?: string) => Promise<Workbench>;
}

export const test = base.extend<Own, Shared>({
  vsix: [
    async ({}, use) => {
      const folder = new Folder();
      execSync(`npm run package -- --out "${folder.at('evenkeel.vsix')}"`, { cwd: projectRoot, stdio: 'pipe' });
      await use(folder.at('evenkeel.vsix'));
      rmSync(folder.path, { recursive: true });
    },
    { scope: 'worker', timeout: 300_000 },
  ],
  vscode: [
    async ({ vsix }, use) => {
      const vscode = await startVsCode({ vsix, restricted: true, size: { width: 1280, height: 860 } });
      await use(vscode);
      await vscode.stop();
    },
    { scope: 'worker', timeout: 300_000 },
  ],
  folder: async ({}, use) => {
    const folder = new Folder();
    await use(folder);
    rmSync(folder.path, { recursive: true, force: true });
  },
  open: async ({ vscode }, use, info) => {
    await use((path) => vscode.open(path));
    for (const [i, page] of vscode.context.pages().entries()) {
      if (info.status !== 'passed') {
        await page.screenshot({ path: info.outputPath(`window-${i}.png`) });
        const messages = (await page.consoleMessages()).map((message) => message.text());
        writeFileSync(info.outputPath(`window-${i}.log`), messages.join('\n'));
      } else {
        // A run outlives its page for a while, and would save itself into the next test's list.
        await expect(page.locator('.statusbar')).not.toContainText('EvenKeel');
      }
      await page.close();
    }
    // Every window lists all the saved runs, so the next test must not find these.
    rmSync(runsFolder(vscode), { recursive: true, force: true });
  },
});

export { expect };

export const runsFolder = ({ profile }: VsCode) => join(profile, 'User', 'globalStorage', 'evenkeel.evenkeel', 'runs');

/** The reports that the extension has saved for data in `folder`, oldest first. */
export function savedRuns(vscode: VsCode, folder: Folder) {
  const runs = runsFolder(vscode);
  const names = readdirSync(runs).filter((name) => name.endsWith('.json'));
  return names
    .map((name) => JSON.parse(readFileSync(join(runs, name), 'utf8')))
    .filter(({ source }) => source?.path?.startsWith(folder.path))
    .sort((a, b) => a.createdAt.localeCompare(b.createdAt));
}
