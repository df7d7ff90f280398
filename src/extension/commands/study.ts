import { basename } from 'node:path';
import * as vscode from 'vscode';
import { countOf } from '../../diagnostics/wording';
import { papersObjective } from '../../engine/metrics/objective';
import type { EvaluateOptions } from '../../protocol/run-options';
import type { App } from '../app';
import { runJob } from '../engine-process/run-job';
import { configuredMethods } from '../options/memory';
import { editOptions } from '../options/menu';
import { studySettings } from '../options/settings';
import { startRun } from '../runs/runs';
import { hasUnsavedEdits, saveFirst } from '../source';
import { chooseFile } from '../ui/files';
import { beforeQuestion } from '../ui/notify';

/** The Explorer passes the clicked item as the first argument and the whole selection as the second. */
export async function study(app: App, clicked?: unknown, selected?: unknown): Promise<string> {
  const given = (Array.isArray(selected) && selected.length > 0 ? selected : [clicked]).filter(
    (item) => item instanceof vscode.Uri,
  );
  const folderOnly = { canSelectFolders: true, canSelectFiles: false };
  const chosen = given.length > 0 ? given : [await chooseFile('Which folder of data sets?', folderOnly)];
  const paths = chosen.map(({ fsPath }) => fsPath);
  const files = await beforeQuestion('Study', (watcher) => runJob('dataFiles', { paths }, watcher));
  const sets = files.map((path) => vscode.Uri.file(path));
  return studyWithOptions(app, sets, app.memory.recall(folderOf(sets)));
}

export async function studyWithOptions(app: App, sets: vscode.Uri[], initial: EvaluateOptions): Promise<string> {
  const defaults = { methods: configuredMethods(sets[0]), optimize: papersObjective };
  const menu = {
    title: `Study of ${countOf(sets.length, 'file')}`,
    go: 'Run the study',
    settings: studySettings,
    defaults,
  };
  const options = await editOptions(menu, { ...defaults, ...initial });
  return runStudy(app, sets, options);
}

export async function runStudy(app: App, sets: vscode.Uri[], options: EvaluateOptions): Promise<string> {
  const paths = sets.map(({ fsPath }) => fsPath);
  const edited = sets.filter(hasUnsavedEdits);
  if (edited.length > 0) {
    const files = countOf(edited.length, 'file');
    await saveFirst(edited, `A study reads files from the disk, and there are unsaved edits in ${files}.`);
  }
  const sources = paths.map((path) => ({ name: basename(path), path }));
  return startRun(
    app,
    sets[0],
    { kind: 'study', sources, options },
    (watcher) => runJob('study', { paths, options }, watcher),
    () => app.memory.remember(folderOf(sets), options),
  );
}

const folderOf = ([first]: vscode.Uri[]): vscode.Uri => vscode.Uri.joinPath(first, '..');
