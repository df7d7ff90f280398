import * as vscode from 'vscode';
import type { Source } from '../jobs/job';
import { answered } from './ui/ask';
import { chooseWorkspaceFile } from './ui/files';
import { nameOf, stemOf } from './ui/text';

const EXTENSIONS = ['csv', 'tsv', 'data', 'dat', 'arff'];

export const dataFilters = { Tables: EXTENSIONS, 'All files': ['*'] };

export const isDataFile = (name: string): boolean => EXTENSIONS.some((end) => name.toLowerCase().endsWith(`.${end}`));

/** The file that was clicked, or else the one being edited, or else one that the user picks. */
export async function chooseDataFile(clicked: unknown, title: string): Promise<vscode.Uri> {
  if (clicked instanceof vscode.Uri) return clicked;
  // The tab rather than the editor: extensions are not told of documents over 50 MB.
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  const open = input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom ? input.uri : undefined;
  if (open && (open.scheme === 'untitled' || isDataFile(open.path))) return open;
  return pickDataFile(title);
}

export function pickDataFile(title: string): Promise<vscode.Uri> {
  const pattern = `**/*.{${EXTENSIONS.flatMap((end) => [end, end.toUpperCase()]).join(',')}}`;
  return chooseWorkspaceFile(title, pattern, dataFilters);
}

/** The name for a table that is made from another. */
export function copyName(uri: vscode.Uri, what: string): string {
  return `${stemOf(nameOf(uri))}-${what}${/\.tsv$/i.test(uri.path) ? '.tsv' : '.csv'}`;
}

/** What the user sees in the file: its unsaved text if it has any, and otherwise its path, to be streamed. */
export async function sourceOf(uri: vscode.Uri): Promise<Source> {
  const name = nameOf(uri);
  if (uri.scheme !== 'file') return { name, text: (await vscode.workspace.openTextDocument(uri)).getText() };
  const same = (other: vscode.Uri): boolean => other.toString() === uri.toString();
  const document = vscode.workspace.textDocuments.find((candidate) => same(candidate.uri));
  if (document?.isDirty) return { name, path: uri.fsPath, text: document.getText() };

  const edited = allTabs().some(
    ({ input, isDirty }) =>
      isDirty && (input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom) && same(input.uri),
  );
  if (edited) {
    const question = `The unsaved edits in ${name} cannot be read by extensions, as happens in files over 50 MB.`;
    answered(await vscode.window.showWarningMessage(question, { modal: true }, 'Save and Continue'));
    answered(await vscode.workspace.save(uri));
  }
  return uri.fsPath;
}

export const allTabs = (): vscode.Tab[] => vscode.window.tabGroups.all.flatMap((group) => group.tabs);

export async function openAtLine(uri: vscode.Uri, line: number, viewColumn?: vscode.ViewColumn): Promise<void> {
  const selection = new vscode.Range(line - 1, 0, line - 1, 0);
  // Unlike `showTextDocument`, this command also opens files over 50 MB.
  await vscode.commands.executeCommand('vscode.open', uri, { selection, viewColumn });
}
