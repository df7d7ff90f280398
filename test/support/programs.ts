import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

const CODE_SERVER_VERSION = '4.114.0';
const CHROMIUM_NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'];

const succeeds = (command: string, ...args: string[]) =>
  spawnSync(command, args, { stdio: ['ignore', process.stderr, process.stderr] }).status === 0;

function onPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** The browser named by `CHROMIUM`, or one on PATH, or Debian's, which is installed if that is allowed. */
function obtainChromium(): string | undefined {
  const found = process.env.CHROMIUM ?? onPath(...CHROMIUM_NAMES);
  if (found || process.getuid?.() !== 0) return found;
  if (succeeds('apt-get', 'update')) succeeds('apt-get', 'install', '--yes', '--no-install-recommends', 'chromium');
  return onPath(...CHROMIUM_NAMES);
}

/** The command that starts code-server, which is VS Code's workbench and extension host served to a browser. */
export function obtainCodeServer(): [node: string, entry: string] | undefined {
  const prefix = join(homedir(), '.cache', 'evenkeel', `code-server-${CODE_SERVER_VERSION}`);
  const entry = join(prefix, 'share', 'code-server', 'out', 'node', 'entry.js');
  const spec = `code-server=${CODE_SERVER_VERSION}`;
  if (!existsSync(entry) && !succeeds('micromamba', 'create', '-y', '-p', prefix, '-c', 'conda-forge', spec)) return;
  // Its own Node, since webviews never appear under Node 20.
  return [join(prefix, 'bin', 'node'), entry];
}

/** Playwright's launch options for a Chromium that can reach this machine only. */
export function chromiumOptions() {
  const executablePath = obtainChromium();
  return {
    // Playwright knows where Chrome is installed on macOS and Windows.
    ...(executablePath ? { executablePath } : { channel: 'chrome' }),
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--no-first-run',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  };
}
