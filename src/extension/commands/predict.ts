import { basename, dirname, join } from 'node:path';
import * as v from 'valibot';
import * as vscode from 'vscode';
import { diagnosticOf, InputError, note, warning, word, type Diagnostic } from '../../diagnostics/diagnostic';
import { countOf, formatCount, listOf } from '../../diagnostics/wording';
import type { ListOptions, PredictSummary } from '../../jobs/predict';
import { evaluateOptionsSchema, type ReadOptions } from '../../protocol/run-options';
import type { App } from '../app';
import { chooseDataFile, copyName, pickDataFile } from '../data-file';
import type { JobInput, JobOutput } from '../engine-process/jobs';
import { runJob } from '../engine-process/run-job';
import { checkedModel, modelAt, pickModel } from '../model-file';
import { askListOptions } from '../options/list';
import { readOptionsOf } from '../options/menu';
import { readingRemedy, withRemedies } from '../options/remedies';
import { sourceOf } from '../source';
import { decide } from '../ui/ask';
import { chooseDestination, nameOf } from '../ui/files';
import { beforeQuestion, inform, withNotification, type Actions } from '../ui/notify';
import { openAction, openSaved } from '../ui/open';
import { trainWithout } from './train';

/** A model and a table, with the options that the table is read with. */
interface Pairing {
  readonly model: string;
  readonly uri: vscode.Uri;
  readonly options: ReadOptions;
}

/** @param clicked A table or a model file. The user is asked for the other. */
export async function predict(app: App, clicked: unknown): Promise<void> {
  return predictAll(app, await pairingOf(app, clicked, 'Predict with Model'));
}

export async function listFlagged(app: App, clicked: unknown): Promise<void> {
  return listBest(app, await pairingOf(app, clicked, 'List Flagged Rows'));
}

async function pairingOf(app: App, clicked: unknown, title: string): Promise<Pairing> {
  const givenModel = await modelAt(clicked);
  const checked = givenModel && (await checkedModel(givenModel));
  const uri = await (givenModel
    ? pickDataFile(`Which file does ${nameOf(givenModel)} score?`)
    : chooseDataFile(clicked, title));
  const model = checked ?? (await checkedModel(await pickModel(`Which model scores ${nameOf(uri)}?`)));
  return { model, uri, options: readOptionsOf(app.memory.recall(uri)) };
}

async function predictAll(app: App, pairing: Pairing): Promise<void> {
  const { uri } = pairing;
  const retry = (options: ReadOptions) => predictAll(app, { ...pairing, options });
  if ((await lookAhead(pairing, retry, 'Save Out-of-Fold Scores…')).outOfFold)
    return saveOutOfFold(pairing, await chooseDestination('Save the out-of-fold scores', uri, copyName(uri, 'scores')));
  const out = await chooseDestination('Save the predictions', uri, copyName(uri, 'predictions'));
  const { rowCount, classes, diagnostics, answers } = await score(app, pairing, { out }, retry);
  const counts = listOf(classes.map(({ label, rows }) => `${formatCount(rows)} “${label}”`));
  const actions = openAction(out);
  if (classes.length === 2 && classes[1].rows > 0)
    actions['List Flagged Rows…'] = () => saveList(app, pairing, { ...answers, flagged: true }, vscode.Uri.file(out));
  const saved = `Saved ${basename(out)}: ${countOf(rowCount, 'row')}, predicted ${counts}.`;
  inform([saved, ...worded(diagnostics)].join(' '), actions);
}

async function listBest(app: App, pairing: Pairing): Promise<void> {
  const { uri, options } = pairing;
  const retry = (changed: ReadOptions) => listBest(app, { ...pairing, options: changed });
  const { outOfFold, classCount, threshold } = await lookAhead(pairing, retry, 'List Out of Fold…');
  if (classCount > 2) throw new InputError('list-needs-two-classes', { count: classCount });
  const source = await sourceOf(uri);
  const table = await withRemedies({ uri, options, retry }, () =>
    beforeQuestion(`Reading ${nameOf(uri)}`, (watcher) => runJob('inspect', { source, options }, watcher)),
  );
  const list = await askListOptions(
    `List the rows of ${nameOf(uri)} to act on`,
    table,
    outOfFold ? undefined : threshold,
  );
  if (!outOfFold) return saveList(app, pairing, list);
  return saveOutOfFold(pairing, await chooseDestination('Save the out-of-fold list', uri, copyName(uri, 'list')), list);
}

/** If the table is the one that the model was trained on, offers out-of-fold scores with the button `offer`. */
async function lookAhead(
  { model, uri, options }: Pairing,
  retry: Retry,
  offer: string,
): Promise<JobOutput<'foresee'> & { outOfFold: boolean }> {
  const source = await sourceOf(uri);
  const found = await withRemedies({ uri, options, retry }, () =>
    beforeQuestion(`Reading ${nameOf(uri)}`, (watcher) => runJob('foresee', { model, source, options }, watcher)),
  );
  const outOfFold =
    found.isTrainingTable &&
    (await decide(warning('training-table', { file: nameOf(uri) }), note('out-of-fold-instead'), {
      [offer]: true,
      'Score Anyway': false,
    }));
  return { ...found, outOfFold };
}

async function saveOutOfFold({ model, uri, options }: Pairing, out: string, list: ListOptions = {}): Promise<void> {
  const input = { model, source: await sourceOf(uri), options, out, ...list };
  const notes = await withNotification(`Scoring ${nameOf(uri)} out of fold`, (watcher) =>
    runJob('outOfFold', input, watcher),
  );
  inform([`Saved ${basename(out)}, with out-of-fold scores.`, ...notes].join(' '), openAction(out));
  await openSaved(out);
}

async function saveList(app: App, pairing: Pairing, list: ListOptions & Answered, near = pairing.uri): Promise<void> {
  const out = await chooseDestination('Save the flagged rows, best first', near, copyName(pairing.uri, 'flagged'));
  const retry = (options: ReadOptions) => saveList(app, { ...pairing, options }, list, near);
  const { written, rowCount, diagnostics } = await score(app, pairing, { ...list, out }, retry);
  const saved = `Saved ${basename(out)}: ${formatCount(written)} of ${countOf(rowCount, 'row')}, best first.`;
  inform([saved, ...worded(diagnostics)].join(' '), openAction(out));
  await openSaved(out);
}

/** The user has been warned of the training table already, and in the editor's own terms. */
const worded = (diagnostics: readonly Diagnostic[]): string[] =>
  diagnostics.filter(({ code }) => code !== 'training-table-scored').map(word);

/** @returns The summary, and what the user answered along the way. */
async function score(
  app: App,
  { model, uri, options }: Pairing,
  request: ListOptions & Answered & { out: string },
  retry: Retry,
): Promise<PredictSummary & { answers: Answered }> {
  const scoring = { model, source: await sourceOf(uri), options };
  const attempted = { uri, options, retry };
  const run = (answers: Answered = {}): ReturnType<typeof score> =>
    withNotification(`Scoring ${nameOf(uri)}`, (watcher) =>
      runJob('predict', { ...scoring, ...request, ...answers }, watcher),
    ).then(
      (summary) => ({ ...summary, answers }),
      async (error: unknown) => run({ ...answers, ...(await askToGoOn(error, answers)) }),
    );
  const result = await withRemedies(attempted, run, () => forMissingColumns(app, scoring, readingRemedy(attempted)));
  await app.memory.remember(uri, options, 'predict');
  return result;
}

type Retry = (options: ReadOptions) => unknown;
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
