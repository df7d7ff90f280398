import * as vscode from 'vscode';
import { InputError } from '../diagnostics/diagnostic';
import type { App } from './app';
import { balance } from './commands/balance';
import { check } from './commands/check';
import { evaluate, evaluateSample, evaluateWithOptions } from './commands/evaluate';
import { exportModel } from './commands/export-model';
import { cancelRun, compareRuns, deleteRun, oneRunOf, openEntry, renameRun, rerun } from './commands/manage-runs';
import { listFlagged, predict } from './commands/predict';
import { chooseAndExport, copyCommand } from './commands/share';
import { study } from './commands/study';
import { train } from './commands/train';
import { chooseDataFile } from './data-file';
import { stopAllJobs } from './engine-process/run-job';
import type { Address } from './engine-process/stored';
import { registerModelEditor } from './model-editor';
import { OptionMemory } from './options/memory';
import { registerReportEditor } from './report-editor/panel';
import { activeAddress } from './report-editor/tabs';
import type { ListedRun } from './reports-view/entries';
import { ReportsView } from './reports-view/view';
import { RunFolder } from './runs/run-folder';
import { Runs } from './runs/runs';
import { oncePerClick } from './ui/double-click';
import { attempt, log } from './ui/notify';

export function activate(context: vscode.ExtensionContext): void {
  const app: App = { context, runs: new Runs(new RunFolder(context)), memory: new OptionMemory(context.globalState) };
  const view = new ReportsView(app);
  const onData = (title: string, command: (app: App, uri: vscode.Uri) => unknown) => async (clicked: unknown) =>
    command(app, await chooseDataFile(clicked, title));

  // Each command's title and menus are declared in package.json.
  const commands: Record<string, (...args: never[]) => unknown> = {
    evaluate: onData('Balance & Evaluate', evaluate),
    evaluateWithOptions: onData('Balance & Evaluate with Options', evaluateWithOptions),
    train: onData('Train Model', train),
    predict: (clicked: unknown) => predict(app, clicked),
    check: (clicked: unknown) => check(app, clicked),
    listFlagged: (clicked: unknown) => listFlagged(app, clicked),
    exportModel,
    balance: onData('Save Balanced Copy', balance),
    study: (clicked: unknown, selected: unknown) => study(app, clicked, selected),
    evaluateSample: () => evaluateSample(app),
    open: openEntry,
    rename: (entry: ListedRun) => renameRun(app, entry),
    delete: deleteRun,
    cancel: (entry?: ListedRun) => cancelRun(app, entry),
    rerun: async (entry?: ListedRun) => rerun(app, await oneRunOf(app, subject(entry))),
    export: (entry?: ListedRun) => chooseAndExport(app, subject(entry)),
    copyCommand: async (entry?: ListedRun) => copyCommand(app, await oneRunOf(app, subject(entry))),
    compare: async (entry?: ListedRun) => compareRuns(app, view.entries, await oneRunOf(app, subject(entry))),
    refresh: () => view.refresh(),
    showLog: () => log.show(),
  };
  for (const [name, command] of Object.entries(commands)) {
    const guarded = (...args: never[]) => oncePerClick([name, args], () => attempt(() => command(...args)));
    context.subscriptions.push(vscode.commands.registerCommand(`evenkeel.${name}`, guarded));
  }
  context.subscriptions.push(log, view, registerReportEditor(app), registerModelEditor(context));
}

export const deactivate = stopAllJobs;

/** The run that was clicked in the Reports view, or else the report that is showing. */
function subject(entry?: ListedRun): Address {
  const address = entry?.file === undefined ? activeAddress() : { file: entry.file };
  if (address) return address;
  throw new InputError('no-report-open');
}
