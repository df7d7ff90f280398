import { chromium } from '@playwright/test';
import { startCodeServer, type ServerOptions } from './code-server';
import { chromiumOptions } from './programs';
import { Workbench } from './workbench';

const THEMES = {
  light: 'Default Light Modern',
  dark: 'Default Dark Modern',
  'high-contrast': 'Default High Contrast',
  'high-contrast-light': 'Default High Contrast Light',
};

export interface VsCodeOptions extends ServerOptions {
  readonly theme?: keyof typeof THEMES;
  readonly size?: { width: number; height: number };
  /** Device pixels per pixel, for sharp screenshots. */
  readonly scale?: number;
}

/**
 * A real VS Code with the extension in it. From a script run with `npx tsx script.mts`, after a build:
 *
 *     const vscode = await startVsCode({ theme: 'dark', size: { width: 1400, height: 900 } });
 *     const window = await vscode.open('/folder/with/data');
 *     await window.evaluate('churn.csv');
 *     await window.page.screenshot({ path: 'report.png' });
 *     await vscode.stop();
 */
export async function startVsCode({ theme = 'light', size, scale, ...options }: VsCodeOptions = {}) {
  const settings = { 'workbench.colorTheme': THEMES[theme], ...options.settings };
  const server = await startCodeServer({ ...options, settings });
  const browser = await chromium.launch(chromiumOptions());
  const context = await browser.newContext({
    baseURL: server.url,
    viewport: size ?? { width: 1400, height: 900 },
    deviceScaleFactor: scale,
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  context.setDefaultTimeout(90_000);
  return {
    ...server,
    context,
    /** Opens a window on a folder, on a `.code-workspace` file, or on nothing. */
    async open(path?: string): Promise<Workbench> {
      const kind = path?.endsWith('.code-workspace') ? 'workspace' : 'folder';
      const page = await context.newPage();
      await page.goto(path ? `?${kind}=${encodeURIComponent(path)}` : '?ew=true');
      const window = new Workbench(page);
      await window.ready();
      if (kind === 'workspace') await window.foldersShown();
      return window;
    },
    async stop(): Promise<void> {
      await browser.close();
      await server.stop();
    },
  };
}
export type VsCode = Awaited<ReturnType<typeof startVsCode>>;
