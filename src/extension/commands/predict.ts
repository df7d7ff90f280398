import { basename, dirname, join } from 'node:path';
import * as v from 'valibot';
import * as vscode from 'vscode';
import { diagnosticOf, note, warning, type Diagnostic } from '../../diagnostics/diagnostic';
import { countOf, formatCount, listOf } from '../../diagnostics/wording';
import type { PredictSummary } from '../../jobs/predict';
import { evaluateOptionsSchema, type ReadOptions } from '../../protocol/run-options';
import type { App } from '../app';
import { chooseDataFile, copyName, pickDataFile } from '../data-file';
import type { JobInput } from '../engine-process/jobs';
import { runJob } from '../engine-process/run-job';
import { checkedModel, modelAt, pickModel } from '../model-file';
import { readOptionsOf } from '../options/menu';
import { readingRemedy, withRemedies } from '../options/remedies';
import { record } from '../recorded-files';
import { sourceOf } from '../source';
import { decide } from '../ui/ask';
import { chooseDestination, nameOf } from '../ui/files';
import { inform, withNotification, type Actions } from '../ui/notify';
import { openAction, openSaved } from '../ui/open';
import { trainWithout } from './train';

/** @param clicked A table or a model file. The user is asked for the other. */
export async function predict(app: App, clicked: unknown): Promise<void> {
  const givenModel = await modelAt(clicked);
  if (givenModel) {
    const model = await checkedModel(givenModel);
    return predictAndSave(app, model, await pickDataFile(`Which file does ${nameOf(givenModel)} score?`));
  }
  const uri = await chooseDataFile(clicked, 'Predict with Model');
  return predictAndSave(app, await checkedModel(await pickModel(`Which model scores ${nameOf(uri)}?`)), uri);
}

async function predictAndSave(
  app: App,
  model: string,
  uri: vscode.Uri,
  options = readOptionsOf(app.memory.recall(uri)),
): Promise<void> {
  const out = await chooseDestination('Save the predictions', uri, copyName(uri, 'predictions'));
  const scoring = { model, source: await sourceOf(uri), options };
  const attempted = { uri, options, retry: (changed: ReadOptions) => predictAndSave(app, model, uri, changed) };
  const score = (answers: Answered = {}): Promise<PredictSummary> =>
    withNotification(`Scoring ${nameOf(uri)}`, (watcher) =>
      runJob('predict', { ...scoring, ...answers, out }, watcher),
    ).catch(async (error: unknown) => score({ ...answers, ...(await askToGoOn(error, answers)) }));
  const { rowCount, classes, notes } = await withRemedies(attempted, score, () =>
    forMissingColumns(app, scoring, readingRemedy(attempted)),
  );
  await app.memory.remember(uri, options, 'predict');
  const counts = listOf(classes.map(({ label, rows }) => `${formatCount(rows)} “${label}”`));
  const saved = `Saved ${basename(out)}: ${countOf(rowCount, 'row')}, predicted ${counts}.`;
  const actions = openAction(out);
  if (classes.length === 2 && classes[1].rows > 0) {
    const { name, sha256 } = await record(out);
    actions['List Flagged Rows…'] = async () => {
      if ((await record(out)).sha256 === sha256)
        return listFlagged(uri, { model, predictions: out, options }, classes[1].rows);
      await decide(warning('files-changed', { names: [name] }), note('predictions-replaced'), {
        'Predict Again…': true,
      });
      await attempted.retry(options);
    };
  }
  inform([saved, ...notes].join(' '), actions);
}

type Answered = Pick<JobInput<'predict'>, 'acceptChanges' | 'past'>;

/** Asks for what scoring needs: leave to go on with a changed column, or earlier rows. Other errors are thrown again. */
async function askToGoOn(error: unknown, { past }: Answered): Promise<Answered> {
  const { code, params } = diagnosticOf(error);
  if (code === 'input-changed')
    return decide(params.cause as Diagnostic, note('scores-may-be-wrong'), { 'Score Anyway': { acceptChanges: true } });
  if (past !== undefined || (code !== 'past-needed' && code !== 'past-labels-needed')) throw error;
  return { past: (await pickDataFile('This model looks back. Which file holds the earlier rows?')).fsPath };
}

/**
 * Offers to train again without a few columns that the new rows lack, which are often filled in only after the outcome.
 * A table that lacks most of them is another table, and one that lacks all may have been misread.
 */
async function forMissingColumns(app: App, scoring: JobInput<'shortfall'>, reread: Actions): Promise<Actions> {
  // If the model or table cannot be read, the caller is already about to show that error.
  const shortfall = await runJob('shortfall', scoring).catch(() => undefined);
  if (!shortfall) return {};
  const { missing, present, method, options, trainedOn } = shortfall;
  if (present === 0) return reread;
  if (missing.length === 0 || missing.length > present) return {};
  const { model } = scoring;
  const data = { ...trainedOn, path: join(dirname(model), trainedOn.name) };
  return trainWithout(app, { model, data, method, options: v.parse(evaluateOptionsSchema, options) }, missing);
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
  await openSaved(out);
}
