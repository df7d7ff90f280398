// Runs the extension-host suite in code-server or, where that cannot be had, in desktop VS Code.
import { EventEmitter, once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runTests } from '@vscode/test-electron';
import { buildSync } from 'esbuild';
import { projectRoot } from '../support/code-server';
import { obtainCodeServer } from '../support/programs';
import { startVsCode } from '../support/vscode';

const TIME_LIMIT_MS = 15 * 60_000;
// Inside the project, since VS Code gives a module the API of the extension whose folder it is in.
const suite = join(projectRoot, 'test-results', 'host-suite.js');

async function inCodeServer(workspace: string): Promise<number> {
  const vscode = await startVsCode();
  try {
    const page = await vscode.context.newPage();
    const ended = new EventEmitter();
    const exit = once(ended, 'exit', { signal: AbortSignal.timeout(TIME_LIMIT_MS) });
    await page.exposeFunction('codeAutomationLog', (_level: string, args: unknown[]) => {
      // Mocha indents its lines. The rest is the workbench's own chatter.
      if (/^\s/.test(String(args[0]))) console.log(...args);
    });
    await page.exposeFunction('codeAutomationExit', (code: number) => ended.emit('exit', code));
    const remote = (path: string) => `vscode-remote://${new URL(vscode.url).host}${path}`;
    const payload = [
      ['extensionDevelopmentPath', remote(projectRoot)],
      ['extensionTestsPath', remote(suite)],
      ['skipWelcome', 'true'],
    ];
    await page.goto(`?${new URLSearchParams({ folder: workspace, payload: JSON.stringify(payload) })}`);
    return (await exit)[0];
  } finally {
    await vscode.stop();
  }
}

function onDesktop(workspace: string): Promise<number> {
  console.log('code-server could not be installed, so the host suite runs on desktop VS Code.');
  console.log('Left out: the tests in test/editor, which click through the packaged extension in a browser.');
  const launchArgs = [workspace, '--disable-extensions', '--disable-workspace-trust'];
  return runTests({ extensionDevelopmentPath: projectRoot, extensionTestsPath: suite, launchArgs });
}

async function main(): Promise<number> {
  const entry = join(__dirname, 'run.ts');
  buildSync({ entryPoints: [entry], outfile: suite, bundle: true, platform: 'node', external: ['vscode', 'mocha'] });
  const workspace = mkdtempSync(join(tmpdir(), 'evenkeel-host-'));
  try {
    return await (obtainCodeServer() ? inCodeServer : onDesktop)(workspace);
  } finally {
    rmSync(workspace, { recursive: true, force: true });
  }
}

void main().then((code) => (process.exitCode = code));
