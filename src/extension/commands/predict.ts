import { basename, dirname, join } from 'node:path';
import * as v from 'valibot';
import * as vscode from 'vscode';
import { countOf, formatCount, listOf } from '../../diagnostics/wording';
import { evaluateOptionsSchema, type ReadOptions } from '../../protocol/run-options';
import type { App } from '../app';
import { chooseDataFile, copyName, locateData, pickDataFile } from '../data-file';
import { readOptionsOf } from '../options/menu';
import { withRemedies } from '../options/remedies';
import { sourceOf } from '../source';
import type { JobInput } from '../thread/jobs';
import { runJob } from '../thread/run-job';
import { chooseDestination, chooseWorkspaceFile, nameOf } from '../ui/files';
import { inform, openAction, withNotification, type Actions } from '../ui/notify';
import { MODEL_SUFFIX, trainWithout } from './train';

/** @param clicked A table or a model file. The user is asked for the other. */
export async function predict(app: App, clicked: unknown): Promise<void> {
  if (clicked instanceof vscode.Uri && clicked.path.endsWith(MODEL_SUFFIX)) {
    return predictAndSave(app, clicked.fsPath, await pickDataFile(`Which file does ${nameOf(clicked)} score?`));
  }
  const uri = await chooseDataFile(clicked, 'Predict with Model');
  const question = `Which model scores ${nameOf(uri)}?`;
  const model = await chooseWorkspaceFile(question, `**/*${MODEL_SUFFIX}`, { Models: ['json'] });
  return predictAndSave(app, model.fsPath, uri);
}

async function predictAndSave(app: App, model: string, uri: vscode.Uri): Promise<void> {
  const out = await chooseDestination('Save the predictions', uri, copyName(uri, 'predictions'));
  const options = readOptionsOf(app.memory.recall(uri));
  const scoring = { model, source: await sourceOf(uri), options };
  const { rowCount, classes, notes } = await withRemedies(
    { app, uri, options, retry: () => predictAndSave(app, model, uri) },
    () => withNotification(`Scoring ${nameOf(uri)}`, (watcher) => runJob('predict', { ...scoring, out }, watcher)),
    () => retraining(app, scoring),
  );
  const counts = listOf(classes.map(({ label, rows }) => `${formatCount(rows)} “${label}”`));
  const saved = `Saved ${basename(out)}: ${countOf(rowCount, 'row')}, predicted ${counts}.`;
  const actions = openAction(out);
  if (classes.length === 2 && classes[1].rows > 0) {
    actions['List Flagged Rows…'] = () => listFlagged(uri, { model, predictions: out, options }, classes[1].rows);
  }
  inform([saved, ...notes].join(' '), actions);
}

/**
 * Offers to train again without the columns that the new rows lack, which are often filled in only after the outcome.
 */
async function retraining(app: App, scoring: JobInput<'shortfall'>): Promise<Actions> {
  // If the model or table cannot be read, the caller is already about to show that error.
  const shortfall = await runJob('shortfall', scoring).catch(() => undefined);
  if (!shortfall) return {};
  const { missing, method, options, trainedOn } = shortfall;
  const data = () => locateData({ name: trainedOn, path: join(dirname(scoring.model), trainedOn) }, scoring.model);
  return trainWithout(app, data, method, v.parse(evaluateOptionsSchema, options), missing);
}

async function listFlagged(
  data: vscode.Uri,
  { model, predictions, options }: { model: string; predictions: string; options: ReadOptions },
  count: number,
): Promise<void> {
  const near = vscode.Uri.file(predictions);
  const out = await chooseDestination('Save the flagged rows, likeliest first', near, copyName(data, 'flagged'));
  const input = { predictions, options, count, out, inputs: [data.fsPath, model, predictions] };
  await withNotification(`Listing ${basename(out)}`, (watcher) => runJob('flagged', input, watcher));
  await vscode.commands.executeCommand('vscode.open', vscode.Uri.file(out));
}
