import * as vscode from 'vscode';
import type { Source } from '../jobs/job';
import { answered } from './ui/ask';
import { allTabs, fileIn } from './ui/editors';
import { nameOf } from './ui/text';

/** What the user sees in the file: its unsaved text if it has any, and otherwise its path, to be streamed. */
export async function sourceOf(uri: vscode.Uri): Promise<Source> {
  const name = nameOf(uri);
  if (uri.scheme !== 'file') return { name, text: (await vscode.workspace.openTextDocument(uri)).getText() };
  const document = vscode.workspace.textDocuments.find((candidate) => same(candidate.uri, uri));
  if (document?.isDirty) return { name, path: uri.fsPath, text: document.getText() };
  if (hasUnsavedEdits(uri)) {
    await saveFirst(
      [uri],
      `The unsaved edits in ${name} cannot be read by extensions, as happens in files over 50 MB.`,
    );
  }
  return uri.fsPath;
}

/** By its tab, since extensions are not told of documents over 50 MB. */
export const hasUnsavedEdits = (uri: vscode.Uri): boolean =>
  allTabs().some((tab) => tab.isDirty && same(fileIn(tab), uri));

const same = (a: vscode.Uri | undefined, b: vscode.Uri): boolean => a?.toString() === b.toString();

/** Saves files that are to be read from the disk, if the user agrees, and otherwise ends the command. */
export async function saveFirst(uris: readonly vscode.Uri[], reason: string): Promise<void> {
  answered(await vscode.window.showWarningMessage(reason, { modal: true }, 'Save and Continue'));
  for (const uri of uris) answered(await vscode.workspace.save(uri));
}
