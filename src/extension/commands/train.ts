import { basename } from 'node:path';
import * as v from 'valibot';
import * as vscode from 'vscode';
import { note, warning } from '../../diagnostics/diagnostic';
import type { Objective } from '../../engine/metrics/objective';
import { leavingOut } from '../../protocol/option-changes';
import { describeGoal } from '../../protocol/option-text';
import type { DatasetSummary } from '../../protocol/report/report';
import { trainOptionsSchema, type EvaluateOptions } from '../../protocol/run-options';
import type { App } from '../app';
import { runJob } from '../engine-process/run-job';
import type { RecordedFile } from '../engine-process/snapshot';
import type { Address } from '../engine-process/stored';
import { openModel } from '../model-editor';
import { MODEL_SUFFIX } from '../model-file';
import { askTarget } from '../options/columns';
import { editOptions } from '../options/menu';
import { methodName, pickMethod, settingsFor, withSettingsOf } from '../options/methods';
import { openTable } from '../options/open-table';
import { withRemedies } from '../options/remedies';
import { trainSettings } from '../options/settings';
import { locateFile, record } from '../recorded-files';
import { sourceOf } from '../source';
import { decide } from '../ui/ask';
import { chooseDestination, nameOf, stemOf } from '../ui/files';
import { beforeQuestion, inform, withNotification, type Actions } from '../ui/notify';

/** Training takes no score columns, so they would become features unless they were left out. */
const withoutScoreColumns = (options: EvaluateOptions): EvaluateOptions =>
  options.scoreColumn?.length ? { ...options, ...leavingOut(options, options.scoreColumn) } : options;

export async function train(app: App, uri: vscode.Uri, initial?: EvaluateOptions): Promise<void> {
  const file = await openTable(app, uri, (changed) => train(app, uri, changed), initial);
  const options = withoutScoreColumns(await askTarget<never>(file));
  const method = await pickMethod();
  const defaults = { target: options.target, methods: [method] };
  const menu = { title: `Train ${methodName(method)}`, go: 'Train and save…', settings: trainSettings(file), defaults };
  const chosen = await editOptions(menu, { ...options, ...defaults, set: settingsFor([method], options.set) });
  await trainAndSave(app, uri, method, chosen);
}

/** Trains with the report's own columns and options, so that the model is the one that was measured. */
export async function trainFromReport(
  app: App,
  address: Address,
  { method, optimize }: { method: string; optimize?: Objective },
): Promise<void> {
  const { sources, options } = await app.runs.summaryOf(address);
  const uri = await locateFile(sources[0], address.file, note('model-will-differ'));
  await trainAndSave(app, uri, method, { ...withoutScoreColumns(options), optimize });
}

/** @param stem The start of the name that is proposed for the model. */
async function trainAndSave(
  app: App,
  uri: vscode.Uri,
  method: string,
  given: EvaluateOptions,
  stem = stemOf(nameOf(uri)),
): Promise<void> {
  // Parsing drops the options that only an evaluation has.
  const optionsFor = (all: EvaluateOptions) =>
    v.parse(trainOptionsSchema, { ...all, method, set: settingsFor([method], all.set) });
  const source = await sourceOf(uri);
  const retry = (changed: EvaluateOptions) => trainAndSave(app, uri, method, changed, stem);
  const leaks = await withRemedies({ uri, options: given, retry }, () =>
    beforeQuestion(`Checking ${nameOf(uri)}`, (watcher) =>
      runJob('leaks', { source, options: optionsFor(given) }, watcher),
    ),
  );
  const chosen = { ...given, ...(await askAboutLeaks(leaks, given)) };
  const options = optionsFor(chosen);
  const out = await chooseDestination('Save the model', uri, stem + MODEL_SUFFIX);
  const { thresholds, notes } = await withRemedies({ uri, options: chosen, retry }, () =>
    withNotification(`Training on ${nameOf(uri)}`, (watcher) => runJob('train', { source, options, out }, watcher)),
  );
  await app.memory.remember(
    uri,
    { ...chosen, set: withSettingsOf(method, chosen.set, app.memory.recall(uri).set) },
    'train',
  );

  const rule = `It flags rows from a probability of ${Number(thresholds[0].toPrecision(3))}, chosen for ${describeGoal(options)}.`;
  const saved = [`Saved ${basename(out)}.`, ...(thresholds.length === 1 ? [rule] : []), ...notes].join(' ');
  const model = await record(out);
  inform(saved, {
    'Predict with It…': async () =>
      vscode.commands.executeCommand('evenkeel.predict', await locateFile(model, out, note('model-replaced'))),
    Open: () => openModel(vscode.Uri.file(out)),
  });
}

/** @returns The options that change. */
async function askAboutLeaks(leaks: DatasetSummary['giveAways'], options: EvaluateOptions): Promise<EvaluateOptions> {
  if (leaks.length === 0) return {};
  const columns = leaks.map(({ name }) => name);
  const them = columns.length > 1 ? 'Them' : 'It';
  return decide(
    warning('leakage', { columns }),
    note('leak-in-new-rows', { column: columns[0], detail: leaks[0].reason }),
    {
      [`Train Without ${them}`]: leavingOut(options, columns),
      [`Keep ${them}`]: {},
    },
  );
}

/** How a saved model was made. */
interface Training {
  readonly model: string;
  readonly data: RecordedFile;
  readonly method: string;
  readonly options: EvaluateOptions;
}

/** The button that trains a model again without some columns. It proposes a new name, so that the old model is kept. */
export function trainWithout(
  app: App,
  { model, data, method, options }: Training,
  columns: readonly string[],
): Actions {
  const without = { ...options, ...leavingOut(options, columns) };
  const stem = `${stemOf(basename(model))}-without-${columns.length > 1 ? `${columns.length}-columns` : columns[0]}`;
  return {
    [`Train Without ${columns.length > 1 ? 'Them' : 'It'}…`]: async () =>
      trainAndSave(app, await locateFile(data, model, note('retraining-will-differ')), method, without, stem),
  };
}
