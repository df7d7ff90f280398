import type * as vscode from 'vscode';
import { defaultOf, type EvaluateOptions } from '../../protocol/run-options';
import type { App } from '../app';
import { runJob } from '../engine-process/run-job';
import { askTarget } from '../options/columns';
import { configuredMethods } from '../options/memory';
import { describeChanges, editOptions } from '../options/menu';
import { settingsFor } from '../options/methods';
import { openTable, type Opened } from '../options/open-table';
import { withRemedies } from '../options/remedies';
import { evaluateSettings } from '../options/settings';
import { scoresFileOf } from '../runs/run-folder';
import { startRun } from '../runs/runs';
import { sourceOf } from '../source';
import type { Choice } from '../ui/ask';
import { nameOf, sample } from '../ui/files';

const MORE = Symbol('more options');
const FORGET = Symbol('forget the options');

/** Asks only for the target, and runs with the `initial` options or else those remembered for this file. */
export async function evaluate(app: App, uri: vscode.Uri, initial?: EvaluateOptions): Promise<string> {
  const file = forEvaluation(await openTable(app, uri, (changed) => evaluate(app, uri, changed), initial));
  const remembered = changedSettings(file);
  const more = { value: MORE, label: 'More options…', icon: 'settings-gear', section: '' } as const;
  const extras: Choice<typeof MORE | typeof FORGET>[] = remembered
    ? [
        { ...more, detail: `Remembered: ${remembered}` },
        { value: FORGET, label: 'Forget these options', icon: 'discard' },
      ]
    : [more];
  const answer = await askTarget(file, extras);
  if (answer === MORE) return chooseOptionsAndRun(app, file);
  if (answer !== FORGET) return runEvaluation(app, uri, answer);
  await app.memory.remember(uri, {});
  return evaluate(app, uri);
}

/** @param initial The options to start from, in place of those remembered. */
export async function evaluateWithOptions(app: App, uri: vscode.Uri, initial?: EvaluateOptions): Promise<string> {
  const retry = (changed: EvaluateOptions) => evaluateWithOptions(app, uri, changed);
  return chooseOptionsAndRun(app, forEvaluation(await openTable(app, uri, retry, initial)));
}

export function evaluateSample(app: App): Promise<string> {
  return runEvaluation(app, sample, {});
}

/** @returns The report file, when the run has finished. */
export async function runEvaluation(app: App, uri: vscode.Uri, chosen: EvaluateOptions): Promise<string> {
  const source = await sourceOf(uri);
  const options = { ...chosen, methods: chosen.methods ?? configuredMethods(uri), importance: true };
  const sources = [{ name: nameOf(uri), path: uri.scheme === 'file' ? uri.fsPath : undefined }];
  const run = () =>
    startRun(
      app,
      uri,
      { kind: 'report', sources, options },
      (watcher, file) => runJob('evaluate', { source, options, out: scoresFileOf(file) }, watcher),
      () => app.memory.remember(uri, chosen),
    );
  const retry = (changed: EvaluateOptions) => runEvaluation(app, uri, changed);
  const remedy = { 'Change Options…': () => evaluateWithOptions(app, uri, chosen) };
  return withRemedies({ uri, options: chosen, retry }, run, () => remedy);
}

async function chooseOptionsAndRun(app: App, file: Opened): Promise<string> {
  const defaults = defaultsFor(file);
  const menu = { title: `Options for ${nameOf(file.uri)}`, go: 'Evaluate', settings: evaluateSettings(file), defaults };
  const { target = defaults.target, methods = defaults.methods } = file.options;
  return runEvaluation(app, file.uri, await editOptions(menu, { ...file.options, target, methods }));
}

/** Drops the settings that were remembered from training a method which the evaluation does not run. */
function forEvaluation(file: Opened): Opened {
  const { methods = configuredMethods(file.uri) ?? defaultOf('methods'), set } = file.options;
  return { ...file, options: { ...file.options, set: settingsFor(methods, set) } };
}

function defaultsFor({ uri, table }: Opened): EvaluateOptions {
  return { target: table.targets.at(0)?.name, methods: configuredMethods(uri) };
}

/** In words, how the file's options differ from the defaults. */
function changedSettings(file: Opened): string {
  const defaults = defaultsFor(file);
  const options = { ...file.options, target: defaults.target, methods: file.options.methods ?? defaults.methods };
  return describeChanges(evaluateSettings(file), options, defaults).join(' · ');
}
