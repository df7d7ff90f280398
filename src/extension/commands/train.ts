import { basename } from 'node:path';
import * as v from 'valibot';
import * as vscode from 'vscode';
import { listOf } from '../../diagnostics/wording';
import type { Objective } from '../../engine/metrics/objective';
import { leavingOut } from '../../protocol/option-changes';
import { describeGoal } from '../../protocol/option-text';
import { trainOptionsSchema, type EvaluateOptions } from '../../protocol/run-options';
import type { App } from '../app';
import { locateData } from '../data-file';
import { askTarget } from '../options/columns';
import { editOptions } from '../options/menu';
import { methodName, pickMethod, settingsFor } from '../options/methods';
import { openTable } from '../options/open-table';
import { withRemedies } from '../options/remedies';
import { trainSettings } from '../options/settings';
import { sourceOf } from '../source';
import { runJob } from '../thread/run-job';
import type { Address } from '../thread/stored';
import { chooseDestination, nameOf, stemOf } from '../ui/files';
import { inform, withNotification, type Actions } from '../ui/notify';

export const MODEL_SUFFIX = '.evenkeel-model.json';

export async function train(app: App, uri: vscode.Uri): Promise<void> {
  const file = await openTable(app, uri, () => train(app, uri));
  const options = await askTarget(file);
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
  await trainAndSave(app, await locateData(sources[0], address.file), method, { ...options, optimize });
}

async function trainAndSave(app: App, uri: vscode.Uri, method: string, chosen: EvaluateOptions): Promise<void> {
  // Parsing drops the options that only an evaluation has.
  const options = v.parse(trainOptionsSchema, { ...chosen, method, set: settingsFor([method], chosen.set) });
  const out = await chooseDestination('Save the model', uri, stemOf(nameOf(uri)) + MODEL_SUFFIX);
  const source = await sourceOf(uri);
  const retry = (changed: EvaluateOptions) => trainAndSave(app, uri, method, changed);
  const { thresholds, giveAways, notes } = await withRemedies({ app, uri, options: chosen, retry }, () =>
    withNotification(`Training on ${nameOf(uri)}`, (watcher) => runJob('train', { source, options, out }, watcher)),
  );

  const rule = `It flags rows from a probability of ${Number(thresholds[0].toPrecision(3))}, chosen for ${describeGoal(options)}.`;
  const saved = [`Saved ${basename(out)}.`, ...(thresholds.length === 1 ? [rule] : []), ...notes].join(' ');
  const use = { 'Predict with It…': () => vscode.commands.executeCommand('evenkeel.predict', vscode.Uri.file(out)) };
  if (giveAways.length === 0) return inform(saved, use);

  const warning = `${listOf(giveAways)} ${giveAways.length > 1 ? 'seem' : 'seems'} to give the target away.`;
  inform(`${warning} ${saved}`, { ...trainWithout(app, () => uri, method, chosen, giveAways), ...use }, 'warning');
}

/** The button that trains a model again without some columns. */
export function trainWithout(
  app: App,
  data: () => vscode.Uri | Promise<vscode.Uri>,
  method: string,
  options: EvaluateOptions,
  columns: readonly string[],
): Actions {
  const without = { ...options, ...leavingOut(options, columns) };
  return {
    [`Train Without ${columns.length > 1 ? 'Them' : 'It'}…`]: async () =>
      trainAndSave(app, await data(), method, without),
  };
}
