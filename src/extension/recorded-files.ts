// Finding the files that a report, a model or a message rests on, and making sure that they are still the same.
import { stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import * as vscode from 'vscode';
import { note, warning, type Diagnostic } from '../diagnostics/diagnostic';
import type { EvaluateOptions } from '../protocol/run-options';
import { dataFilters } from './data-file';
import type { SentSource } from './engine-process/jobs';
import { runJob } from './engine-process/run-job';
import type { RecordedFile, Summary } from './engine-process/snapshot';
import type { Address } from './engine-process/stored';
import { sourceOf } from './source';
import { decide } from './ui/ask';
import { chooseFile, nameOf } from './ui/files';
import { withNotification } from './ui/notify';

/** Records a file that has just been written, for a button that may be pressed much later. */
export async function record(path: string): Promise<RecordedFile> {
  const [sha256] = await runJob('hash', { sources: [path] });
  return { name: nameOf(vscode.Uri.file(path)), path, sha256: sha256 ?? undefined };
}

/**
 * Looks for a file at its recorded path, then in `folders`, and then for each ending of that path in the workspace,
 * in case the project's folder has been renamed or moved.
 */
export async function findFile({ name, path }: RecordedFile, folders: readonly string[]): Promise<string | undefined> {
  if (path === undefined) return undefined;
  const parts = path.split(/[\\/]/);
  const roots = vscode.workspace.workspaceFolders?.map(({ uri }) => uri.fsPath) ?? [];
  const moved = parts.flatMap((_, start) => roots.map((root) => join(root, ...parts.slice(start))));
  for (const candidate of [path, ...folders.map((folder) => join(folder, name)), ...moved]) {
    if ((await stat(candidate).catch(() => undefined))?.isFile()) return candidate;
  }
  return undefined;
}

/**
 * Finds where the files are now. It asks before it accepts any whose content is not what was recorded.
 * @param beside The file that records them, which may have been moved together with them.
 * @param risk What it would mean to go on with a changed file.
 * @returns Undefined for those that the user leaves out, which is offered only if some others are found.
 */
async function locate(
  files: readonly RecordedFile[],
  beside: string,
  risk: Diagnostic,
): Promise<(vscode.Uri | undefined)[]> {
  const found = await Promise.all(files.map((file) => findOnDiskOrOpen(file, dirname(beside))));
  for (let lost; (lost = files.filter((_, i) => !found[i])).length > 0;) {
    const choices: Record<string, boolean> = lost.length < files.length ? { 'Go On Without': false } : {};
    const where = lost[0].path === undefined ? undefined : note('last-seen', { file: lost[0].path });
    if (!(await decide(warning('files-not-found', { names: namesOf(lost) }), where, { 'Locate…': true, ...choices })))
      break;
    const chosen = await chooseFile(`Where is ${lost[0].name} now?`, { filters: dataFilters });
    found[files.indexOf(lost[0])] = chosen;
    // Files that were lost together have usually moved together.
    for (const [i, file] of files.entries()) found[i] ??= await findOnDiskOrOpen(file, dirname(chosen.fsPath));
  }
  const changed = await changedAmong(files, found);
  if (changed.length > 0) await decide(warning('files-changed', { names: namesOf(changed) }), risk, { 'Go On': true });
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

async function findOnDiskOrOpen(file: RecordedFile, folder: string): Promise<vscode.Uri | undefined> {
  const path = await findFile(file, [folder]);
  if (path !== undefined) return vscode.Uri.file(path);
  return vscode.workspace.textDocuments.find(({ uri }) => uri.scheme !== 'file' && nameOf(uri) === file.name)?.uri;
}

/** Compares what a job would read now, unsaved edits included. A file with no recorded hash cannot be compared. */
async function changedAmong(
  files: readonly RecordedFile[],
  found: (vscode.Uri | undefined)[],
): Promise<RecordedFile[]> {
  const pairs = files.flatMap((file, i) => (file.sha256 !== undefined && found[i] ? { file, uri: found[i] } : []));
  const sources: SentSource[] = [];
  for (const { uri } of pairs) sources.push(await sourceOf(uri));
  const hashes = await withNotification('Checking the data', (watcher) => runJob('hash', { sources }, watcher));
  return pairs.filter(({ file }, i) => file.sha256 !== hashes[i]).map(({ file }) => file);
}

const namesOf = (files: readonly RecordedFile[]): string[] => files.map(({ name }) => name);
