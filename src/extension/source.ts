// Handing a data file to a job, including any edits that the user has not saved.
import { setImmediate as nextTurn } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { SentSource } from './engine-process/sent-source';
import { answered } from './ui/ask';
import { allTabs, fileIn, nameOf } from './ui/files';

const PIECE_CHARACTERS = 1_000_000;

/** Returns a file's unsaved text if it has any, so that the job reads what the user sees, and otherwise its path. */
export async function sourceOf(uri: vscode.Uri): Promise<SentSource> {
  const name = nameOf(uri);
  if (uri.scheme !== 'file') return { name, pieces: await piecesOf(await vscode.workspace.openTextDocument(uri)) };
  const document = vscode.workspace.textDocuments.find((candidate) => same(candidate.uri, uri));
  if (document?.isDirty) return { name, path: uri.fsPath, pieces: await piecesOf(document) };
  if (hasUnsavedEdits(uri)) {
    await saveFirst(
      [uri],
      `The unsaved edits in ${name} cannot be read by extensions, as happens in files over 50 MB.`,
    );
  }
  return uri.fsPath;
}

/** Copies a document in pieces and yields between them, because copying 50 MB at once would block other extensions. */
async function piecesOf(document: vscode.TextDocument): Promise<Uint8Array[]> {
  const { version, lineCount } = document;
  const characters = document.offsetAt(new vscode.Position(lineCount, 0));
  const step = Math.ceil((lineCount * PIECE_CHARACTERS) / (characters + 1));
  const pieces: Uint8Array[] = [];
  for (let line = 0; line < lineCount; line += step) {
    pieces.push(Buffer.from(document.getText(new vscode.Range(line, 0, Math.min(line + step, lineCount), 0))));
    await nextTurn();
    // If the document was edited meanwhile, the pieces no longer fit together, so the copy starts again.
    if (document.version !== version) return piecesOf(document);
  }
  return pieces;
}

/** This checks the file's tab, because VS Code hides documents over 50 MB from extensions. */
export const hasUnsavedEdits = (uri: vscode.Uri): boolean =>
  allTabs().some((tab) => tab.isDirty && same(fileIn(tab), uri));

const same = (a: vscode.Uri | undefined, b: vscode.Uri): boolean => a?.toString() === b.toString();

/** Saves files that are to be read from the disk, if the user agrees, and otherwise ends the command. */
export async function saveFirst(uris: readonly vscode.Uri[], reason: string): Promise<void> {
  answered(await vscode.window.showWarningMessage(reason, { modal: true }, 'Save and Continue'));
  for (const uri of uris) answered(await vscode.workspace.save(uri));
}
