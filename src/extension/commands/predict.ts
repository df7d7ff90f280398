import { basename } from 'node:path';
import type * as vscode from 'vscode';
import { countOf, formatCount, listOf } from '../../formats/report/figures';
import type { App } from '../app';
import { copyName, pickDataFile } from '../data-file';
import { readOptionsOf } from '../options/reading';
import { withRemedies } from '../options/remedies';
import { sourceOf } from '../source';
import { runJob } from '../thread/run-job';
import { chooseDestination, chooseWorkspaceFile } from '../ui/files';
import { inform, openAction } from '../ui/notify';
import { withNotification } from '../ui/progress';
import { nameOf } from '../ui/text';

export const MODEL_SUFFIX = '.evenkeel-model.json';

export async function predict(app: App, uri: vscode.Uri): Promise<void> {
  const model = await chooseWorkspaceFile(`Which model scores ${nameOf(uri)}?`, `**/*${MODEL_SUFFIX}`, {
    Models: ['json'],
  });
  await predictAndSave(app, model.fsPath, uri);
}

export async function predictWith(app: App, model: string): Promise<void> {
  await predictAndSave(app, model, await pickDataFile(`Which file does ${basename(model)} score?`));
}

async function predictAndSave(app: App, model: string, uri: vscode.Uri): Promise<void> {
  const out = await chooseDestination('Save the predictions', uri, copyName(uri, 'predictions'));
  const options = readOptionsOf(app.memory.recall(uri));
  const input = { model, source: await sourceOf(uri), options, out };
  const trial = { app, uri, options, retry: () => predictAndSave(app, model, uri) };
  const { rowCount, classes, notes } = await withRemedies(trial, () =>
    withNotification(`Scoring ${nameOf(uri)}`, (watcher) => runJob('predict', input, watcher)),
  );
  const counts = listOf(classes.map(({ label, rows }) => `${formatCount(rows)} “${label}”`));
  inform(
    [`Saved ${basename(out)}: ${countOf(rowCount, 'row')}, predicted ${counts}.`, ...notes].join(' '),
    openAction(out),
  );
}
