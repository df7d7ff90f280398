// The commands that act on an existing run: open, rerun, compare, rename, delete and cancel.
import { rm } from 'node:fs/promises';
import * as vscode from 'vscode';
import { InputError, note } from '../../diagnostics/diagnostic';
import { formatCount } from '../../diagnostics/wording';
import type { EvaluateOptions } from '../../protocol/run-options';
import type { App } from '../app';
import { runJob } from '../engine-process/run-job';
import type { Address } from '../engine-process/stored';
import { labelDelaySetting } from '../options/history';
import { readOptionsOf } from '../options/menu';
import { locateFile, locateInputs } from '../recorded-files';
import { openReport, renameTabs, tabsShowing, titleOf, VIEW_TYPE } from '../report-editor/tabs';
import type { Entries, ListedRun } from '../reports-view/entries';
import { detailsOf, labelOf } from '../reports-view/items';
import { scoresFileOf } from '../runs/run-folder';
import { sourceOf } from '../source';
import { answered, enter, pickOne } from '../ui/ask';
import { nameOf, openAtLine } from '../ui/files';
import { beforeQuestion } from '../ui/notify';
import { checkAgain } from './check';
import { evaluateWithOptions, runEvaluation } from './evaluate';
import { runStudy, studyWithOptions } from './study';

export async function openEntry(entry: ListedRun): Promise<void> {
  const { file, inWorkspace } = entry;
  if (inWorkspace) await vscode.commands.executeCommand('vscode.openWith', vscode.Uri.file(file), VIEW_TYPE);
  else await openReport({ file }, 'summary' in entry ? entry.summary : undefined);
}

export async function openSet(app: App, { file }: Address, set: number): Promise<void> {
  const study = await app.runs.summaryOf({ file });
  const source = study.sources.at(set);
  if (source) await openReport({ file, set }, { ...study, kind: 'report', title: undefined, sources: [source] });
}

/** Shows a row that a method got wrong, in the table that it was tested on or, if that is not text, as a list. */
export async function openMistake(app: App, address: Address, line: number): Promise<void> {
  const { sources, test = sources[0], options, rowsHaveLines } = await app.runs.summaryOf(address);
  const uri = await locateFile(test, address.file, note('line-may-differ', { line }));
  if (rowsHaveLines) return openAtLine(uri, line, vscode.ViewColumn.Beside);
  const title = `Row ${formatCount(line)} of ${nameOf(uri)}`;
  const input = { source: await sourceOf(uri), options: readOptionsOf(options), line };
  const cells = await beforeQuestion(title, (watcher) => runJob('row', input, watcher));
  const choices = cells.map(({ column, cell }) => ({ value: cell, label: column, description: cell }));
  await vscode.env.clipboard.writeText(await pickOne(title, choices, 'Choose a cell to copy it'));
}

/** Makes a new run and keeps the old one, so that the two can be compared. */
export async function rerun(app: App, address: Address, changed?: EvaluateOptions): Promise<string> {
  const summary = await app.runs.summaryOf(address);
  if (summary.kind === 'check') return checkAgain(app, address, summary);
  const addsHistory = changed?.history !== undefined && summary.options.history === undefined;
  const wanted = addsHistory
    ? { ...changed, ...(await labelDelaySetting.edit(changed)) }
    : (changed ?? summary.options);
  const test = wanted.test === summary.options.test ? summary.test : undefined;
  const { tables, options } = await locateInputs({ ...summary, options: wanted, test }, address);
  return summary.kind === 'study' ? runStudy(app, tables, options) : runEvaluation(app, tables[0], options);
}

export async function changeOptions(app: App, address: Address): Promise<string> {
  const summary = await app.runs.summaryOf(address);
  const { tables, options } = await locateInputs(summary, address);
  return summary.kind === 'study'
    ? studyWithOptions(app, tables, options)
    : evaluateWithOptions(app, tables[0], options);
}

/** The address itself, or for a comparison the one of its two runs that the user picks. */
export async function oneRunOf({ runs }: App, { beside, ...first }: Address): Promise<Address> {
  if (beside === undefined) return first;
  const choices = [first, { file: beside }].map(async (value, side) => {
    const summary = await runs.summaryOf(value);
    return { value, label: `${'AB'[side]}: ${labelOf(summary)}`, description: detailsOf(summary) };
  });
  return pickOne('Which of the two runs?', await Promise.all(choices));
}

/** Asks for a second run, listing those on the same data first, and opens the two side by side. */
export async function compareRuns(app: App, entries: Entries, address: Address): Promise<void> {
  const first = await app.runs.summaryOf(address);
  if (first.kind !== 'report') throw new InputError(`${first.kind}-not-comparable`);
  entries.forgetSearch();
  const others = (await entries.all()).flatMap((entry) =>
    'summary' in entry && entry.summary.kind === 'report' && entry.summary.best && entry.file !== address.file
      ? [{ ...entry, sameData: entry.summary.sources[0].path === first.sources[0].path }]
      : [],
  );
  if (others.length === 0) throw new InputError('nothing-to-compare');
  const choices = others
    .sort((a, b) => Number(b.sameData) - Number(a.sameData))
    .map(({ file, summary }) => ({
      value: file,
      label: labelOf(summary),
      description: `${summary.sources[0].name} · ${detailsOf(summary, [first])}`,
    }));
  const beside = await pickOne(`Compare “${labelOf(first)}” with which run?`, choices);
  await openReport({ ...address, beside }, first);
}

export async function renameRun({ runs }: App, entry: ListedRun): Promise<void> {
  const current = ('summary' in entry && entry.summary.title) || '';
  const prompt = 'Leave it empty to show the best method and its score.';
  const title = await enter('Rename the run', prompt, current, (text) => text.trim() || undefined);
  await runJob('amend', { out: entry.file, change: { title } });
  await renameTabs(entry.file, await runs.summaryOf({ file: entry.file }));
}

export async function deleteRun(entry: ListedRun): Promise<void> {
  const { file, inWorkspace } = entry;
  const run = 'summary' in entry ? `the run “${labelOf(entry.summary)}”` : 'this run';
  const question = `Delete ${inWorkspace ? `the file ${vscode.workspace.asRelativePath(file)}` : run}?`;
  const detail = 'This cannot be undone. The data file is not touched.';
  answered(await vscode.window.showWarningMessage(question, { modal: true, detail }, 'Delete'));
  await vscode.window.tabGroups.close(tabsShowing(file));
  await rm(file, { force: true });
  if (!inWorkspace) await rm(scoresFileOf(file), { force: true });
}

/** Cancels the given run. The command palette gives none, so it then asks which one if several are running. */
export async function cancelRun({ runs }: App, entry?: ListedRun): Promise<void> {
  const choices = [...runs.live.values()].map(({ file, summary }) => ({ value: file, label: titleOf(summary) }));
  const file = entry?.file ?? (choices.length > 1 ? await pickOne('Cancel which run?', choices) : choices.at(0)?.value);
  if (file !== undefined) runs.cancel(file);
}
