import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { win32 } from 'node:path';
import * as vscode from 'vscode';
import type { Actions } from './notify';

/** The button that opens a saved file: a page in the browser if that is on this machine, and otherwise in the editor. */
export function openAction(path: string): Actions {
  const inBrowser = path.endsWith('.html') && vscode.env.remoteName === undefined;
  return {
    Open: () =>
      inBrowser ? openInBrowser(path) : vscode.commands.executeCommand('vscode.open', vscode.Uri.file(path)),
  };
}

async function openInBrowser(path: string): Promise<unknown> {
  if (process.platform !== 'win32' || /^[ -~]*$/.test(path)) return vscode.env.openExternal(vscode.Uri.file(path));
  // `openExternal` percent-encodes the path, and Windows does not decode other characters than ASCII. Explorer splits
  // an unquoted argument at commas.
  const explorer = win32.join(process.env.SystemRoot ?? 'C:\\Windows', 'explorer.exe');
  return once(spawn(explorer, [`"${path}"`], { windowsVerbatimArguments: true, stdio: 'ignore' }), 'spawn');
}
