import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { win32 } from 'node:path';
import * as vscode from 'vscode';
import { isBinary } from './files';
import type { Actions } from './notify';

export const openAction = (path: string): Actions => ({ [isBinary(path) ? 'Show' : 'Open']: () => openSaved(path) });

/** Opens a page in the browser if that is on this machine, and text in the editor. Any other file is pointed out. */
export function openSaved(path: string): Thenable<unknown> {
  if (path.endsWith('.html') && vscode.env.remoteName === undefined) return openInBrowser(path);
  return vscode.commands.executeCommand(isBinary(path) ? 'revealInExplorer' : 'vscode.open', vscode.Uri.file(path));
}

async function openInBrowser(path: string): Promise<unknown> {
  if (process.platform !== 'win32' || /^[ -~]*$/.test(path)) return vscode.env.openExternal(vscode.Uri.file(path));
  // `openExternal` percent-encodes the path, and Windows does not decode other characters than ASCII. Explorer splits
  // an unquoted argument at commas.
  const explorer = win32.join(process.env.SystemRoot ?? 'C:\\Windows', 'explorer.exe');
  return once(spawn(explorer, [`"${path}"`], { windowsVerbatimArguments: true, stdio: 'ignore' }), 'spawn');
}
