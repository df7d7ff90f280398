// Finding the files that a report, a model or a message rests on, and making sure that they are still the same.
import { stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import * as vscode from 'vscode';
import { note, warning, type Diagnostic } from '../diagnostics/diagnostic';
import type { EvaluateOptions } from '../protocol/run-options';
import { dataFilters } from './data-file';
import { runJob } from './engine-process/run-job';
import type { SentSource } from './engine-process/sent-source';
import type { RecordedFile, Summary } from './engine-process/snapshot';
import type { Address } from './engine-process/stored';
import { sourceOf } from './source';
import { decide } from './ui/ask';
import { chooseFile, nameOf } from './ui/files';
import { withNotification } from './ui/notify';

type Found = vscode.Uri | undefined;

/** A dialog's value says whether to go on with the files as they are. */
const LOCATE = { 'Locate…': false };

/** Records a file that has just been written, for a button that may be pressed much later. */
export async function record(path: string): Promise<RecordedFile> {
  const [sha256] = await runJob('hash', { sources: [path] });
  return { name: nameOf(vscode.Uri.file(path)), path, sha256: sha256 ?? undefined };
}

/**
 * Looks for a file at its recorded path, then in the folder of `beside`, and then for each ending of that path in the workspace,
 * in case the project's folder has been renamed or moved.
 */
export async function findFile({ name, path }: RecordedFile, beside: string): Promise<string | undefined> {
  if (path === undefined) return undefined;
  const parts = path.split(/[\\/]/);
  const roots = vscode.workspace.workspaceFolders?.map(({ uri }) => uri.fsPath) ?? [];
  const moved = parts.flatMap((_, start) => roots.map((root) => join(root, ...parts.slice(start))));
  for (const candidate of [path, join(dirname(beside), name), ...moved]) {
    if (await isFile(candidate)) return candidate;
  }
  return undefined;
}

/**
 * Finds where the files are now. While any is missing or has changed, it asks whether to go on or to look elsewhere.
 * @param beside The file that records them, which may have been moved together with them.
 * @param risk What it would mean to go on with a changed file.
 * @returns Undefined for those that the user leaves out, which is offered only if some others are found.
 */
async function locate(files: readonly RecordedFile[], beside: string, risk: Diagnostic): Promise<Found[]> {
  const found = await findAll(files, beside);
  async function lookElsewhere(doubted: RecordedFile[]): Promise<void> {
    const chosen = await chooseFile(`Where is ${doubted[0].name} now?`, { filters: dataFilters });
    for (const file of doubted) {
      // The others have usually moved to the same folder.
      const uri = file === doubted[0] ? chosen : vscode.Uri.joinPath(chosen, '..', file.name);
      if (await isFile(uri.fsPath)) found[files.indexOf(file)] = uri;
    }
  }

  for (let lost; (lost = files.filter((_, i) => !found[i])).length > 0; await lookElsewhere(lost)) {
    const where = lost[0].path === undefined ? undefined : note('last-seen', { file: lost[0].path });
    const buttons = lost.length < files.length ? { ...LOCATE, 'Go On Without': true } : LOCATE;
    if (await decide(warning('files-not-found', { names: namesOf(lost) }), where, buttons)) break;
  }
  for (let changed; (changed = await changedAmong(files, found)).length > 0; await lookElsewhere(changed)) {
    if (await decide(warning('files-changed', { names: namesOf(changed) }), risk, { 'Go On': true, ...LOCATE })) break;
  }
  return found;
}

export async function locateFile(file: RecordedFile, beside: string, risk: Diagnostic): Promise<vscode.Uri> {
  const [uri] = await locate([file], beside, risk);
  return uri!;
}

/** Locates all that a run read, and returns its tables with options that point to its test file. */
export async function locateInputs(
  { sources, test, options }: Summary,
  { file }: Address,
): Promise<{ tables: vscode.Uri[]; options: EvaluateOptions }> {
  const risk = note('figures-will-differ');
  const tables = (await locate(sources, file, risk)).filter((uri) => uri !== undefined);
  return { tables, options: test ? { ...options, test: (await locateFile(test, file, risk)).fsPath } : options };
}

/** Looks on the disk, and then among the open documents that have no file. */
export function findAll(files: readonly RecordedFile[], beside: string): Promise<Found[]> {
  const open = vscode.workspace.textDocuments.map(({ uri }) => uri).filter(({ scheme }) => scheme !== 'file');
  return Promise.all(
    files.map(async (file) => {
      const path = await findFile(file, beside);
      return path === undefined ? open.find((uri) => nameOf(uri) === file.name) : vscode.Uri.file(path);
    }),
  );
}

/** Compares what a job would read now, unsaved edits included. A file with no recorded hash cannot be compared. */
export async function changedAmong(files: readonly RecordedFile[], found: readonly Found[]): Promise<RecordedFile[]> {
  const pairs = files.flatMap((file, i) => (file.sha256 !== undefined && found[i] ? { file, uri: found[i] } : []));
  const sources: SentSource[] = [];
  for (const { uri } of pairs) sources.push(await sourceOf(uri));
  const hashes = await withNotification('Checking the data', (watcher) => runJob('hash', { sources }, watcher));
  return pairs.filter(({ file }, i) => file.sha256 !== hashes[i]).map(({ file }) => file);
}

const isFile = async (path: string): Promise<boolean> => (await stat(path).catch(() => undefined))?.isFile() ?? false;

const namesOf = (files: readonly RecordedFile[]): string[] => files.map(({ name }) => name);
