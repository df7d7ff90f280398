// Choosing, naming and opening files in the editor.
import { mkdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import * as vscode from 'vscode';
import { InputError } from '../../diagnostics/diagnostic';
import { answered, pickOne } from './ask';

const MOST_LISTED = 500;

/** The bundled sample table. Nothing is saved beside it, because an update replaces the extension's folder. */
export const sample = vscode.Uri.file(join(__dirname, '..', 'samples', 'machine-failures.csv'));
export const isSample = (path: string): boolean => path === sample.fsPath;

export const findInWorkspace = async (pattern: string): Promise<vscode.Uri[]> =>
  vscode.workspace.findFiles(pattern, '**/{node_modules,.git,.venv}/**', MOST_LISTED);

/** Offers some of the workspace's files, and a dialog for any other. */
export async function chooseWorkspaceFile(
  title: string,
  files: readonly vscode.Uri[],
  filters: vscode.OpenDialogOptions['filters'],
): Promise<vscode.Uri> {
  const choices = files
    .map((uri) => ({ value: uri, label: vscode.workspace.asRelativePath(uri) }))
    .sort((a, b) => a.label.localeCompare(b.label));
  const browse = { value: undefined, label: 'Browse…', icon: 'folder-opened', section: '' };
  const picked = choices.length > 0 ? await pickOne(title, [...choices, browse], 'Choose a file') : undefined;
  return picked ?? chooseFile(title, { filters });
}

export async function chooseFile(title: string, options: vscode.OpenDialogOptions): Promise<vscode.Uri> {
  return answered(await vscode.window.showOpenDialog({ title, ...options }))[0];
}

/** Asks where to save. The dialog itself asks before it accepts a file that exists, or a folder that does not. */
export async function chooseDestination(title: string, near: vscode.Uri | undefined, name: string): Promise<string> {
  const beside = near?.scheme === 'file' && !isSample(near.fsPath);
  const folder = beside ? vscode.Uri.joinPath(near, '..') : vscode.workspace.workspaceFolders?.[0]?.uri;
  const defaultUri = vscode.Uri.joinPath(folder ?? vscode.Uri.file(homedir()), name.replace(/[\\/:*?"<>|]/g, '-'));
  const chosen = answered(await vscode.window.showSaveDialog({ title, defaultUri }));
  if (chosen.scheme !== 'file') throw new InputError('save-elsewhere');
  // VS Code's own dialog offers to create a folder but leaves that to its caller. If this fails, the save says why.
  await mkdir(dirname(chosen.fsPath), { recursive: true }).catch(() => {});
  return chosen.fsPath;
}

export const nameOf = (uri: vscode.Uri): string => uri.path.slice(uri.path.lastIndexOf('/') + 1);

/** A file's name without its extension. */
export const stemOf = (name: string): string => name.replace(/(?<=.)(\.evenkeel(-model)?\.json|\.[^.]*(\.gz)?)$/, '');

/** Whether a file is of a kind that the text editor cannot show. */
export const isBinary = (name: string): boolean => /\.(xlsx|parquet|gz|zip|onnx)$/i.test(name);

export const allTabs = (): vscode.Tab[] => vscode.window.tabGroups.all.flatMap((group) => group.tabs);

export function fileIn(tab: vscode.Tab | undefined): vscode.Uri | undefined {
  const input = tab?.input;
  return input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom ? input.uri : undefined;
}

export async function openAtLine(uri: vscode.Uri, line: number, viewColumn?: vscode.ViewColumn): Promise<void> {
  const selection = new vscode.Range(line - 1, 0, line - 1, 0);
  // Unlike `showTextDocument`, this command also opens files over 50 MB.
  await vscode.commands.executeCommand('vscode.open', uri, { selection, viewColumn });
}
