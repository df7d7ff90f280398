import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { obtainCodeServer } from './programs';

export const projectRoot = resolve(__dirname, '..', '..');

const QUIET_OFFLINE_SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.enableExperiments': false,
  'workbench.settings.enableNaturalLanguageSearch': false,
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'chat.disableAIFeatures': true,
  'telemetry.telemetryLevel': 'off',
  'extensions.autoUpdate': false,
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  // Revealing a file that has just opened would undo a selection made meanwhile.
  'explorer.autoReveal': false,
  'files.autoSave': 'off',
  'git.enabled': false,
  'json.schemaDownload.enable': false,
  'npm.fetchOnlinePackageInfo': false,
  'remote.autoForwardPorts': false,
  'security.workspace.trust.startupPrompt': 'never',
};

export interface ServerOptions {
  /** A package to install. Without one, the checkout is the extension, as last built. */
  readonly vsix?: string;
  /** The folder of a second extension to run beside it. */
  readonly otherExtension?: string;
  /** Open folders in Restricted Mode. */
  readonly restricted?: boolean;
  readonly settings?: Record<string, unknown>;
}

/** Starts code-server on a free local port, with an empty profile that holds only this extension. */
export async function startCodeServer({ vsix, otherExtension, restricted, settings }: ServerOptions) {
  const command = obtainCodeServer();
  if (!command) throw new Error('code-server could not be installed. It needs micromamba on PATH.');
  const [node, entry] = command;
  const profile = mkdtempSync(join(tmpdir(), 'evenkeel-profile-'));
  const extensions = join(profile, 'extensions');
  mkdirSync(extensions);
  mkdirSync(join(profile, 'User'));
  writeFileSync(join(profile, 'User', 'settings.json'), JSON.stringify({ ...QUIET_OFFLINE_SETTINGS, ...settings }));

  if (otherExtension) symlinkSync(otherExtension, join(extensions, 'other'));

  const env = { ...process.env, EXTENSIONS_GALLERY: '{}', XDG_CONFIG_HOME: profile, XDG_DATA_HOME: profile };
  const common = [entry, '--user-data-dir', profile, '--extensions-dir', extensions];
  common.push('--disable-telemetry', '--disable-update-check');
  if (vsix) execFileSync(node, [...common, '--install-extension', vsix], { env });
  else symlinkSync(projectRoot, join(extensions, 'evenkeel'));

  const serve = ['--bind-addr', '127.0.0.1:0', '--auth', 'none', '--disable-proxy', '--ignore-last-opened'];
  serve.push('--disable-getting-started-override', ...(restricted ? [] : ['--disable-workspace-trust']));
  const server = spawn(node, [...common, ...serve], { env, detached: true, stdio: ['ignore', 'pipe', 'ignore'] });
  const exited = once(server, 'exit');
  // The whole process group, so that its extension hosts end with it.
  const kill = () => void process.kill(-server.pid!, 'SIGKILL');
  process.once('exit', kill);

  const url = await new Promise<string>((found, fail) => {
    let output = '';
    server.stdout.on('data', (chunk) => {
      const address = /HTTP server listening on (\S+)\s/.exec((output += chunk));
      if (address) found(address[1]);
    });
    void exited.then(() => fail(new Error(`code-server stopped:\n${output}`)));
  });
  async function stop() {
    process.off('exit', kill);
    kill();
    await exited;
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  }
  return { url, profile, stop };
}
