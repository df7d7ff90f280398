import { rm } from 'node:fs/promises';
import * as vscode from 'vscode';
import { InputError } from '../../engine/data/errors';
import type { App } from '../app';
import { openReport, tabsShowing } from '../report-editor/tabs';
import type { Entries, Entry } from '../reports-view/entries';
import { detailsOf, labelOf } from '../reports-view/items';
import { titleOf } from '../runs/runs';
import { runJob } from '../thread/run-job';
import type { Address } from '../thread/stored';
import { answered, enter, pickOne } from '../ui/ask';

export async function renameRun(entry: Entry): Promise<void> {
  const current = ('summary' in entry && entry.summary.title) || '';
  const prompt = 'Leave it empty to show the best method and its score.';
  const title = await enter('Rename the run', prompt, current, (text) => text.trim() || undefined);
  await runJob('amend', { out: entry.file, change: { title } });
}

export async function deleteRun(entry: Entry): Promise<void> {
  const { file, inWorkspace } = entry;
  const run = 'summary' in entry ? `the run “${labelOf(entry.summary)}”` : 'this run';
  const question = `Delete ${inWorkspace ? `the file ${vscode.workspace.asRelativePath(file)}` : run}?`;
  const detail = 'This cannot be undone. The data file is not touched.';
  answered(await vscode.window.showWarningMessage(question, { modal: true, detail }, 'Delete'));
  await vscode.window.tabGroups.close(tabsShowing(file));
  await rm(file, { force: true });
}

/** Asks for a second run, those on the same data first, and sets the two side by side. */
export async function compareRuns(app: App, entries: Entries, address: Address): Promise<void> {
  const first = await app.runs.summaryOf(address);
  if (first.kind === 'study') throw new InputError('A study cannot be compared. Open one of its reports first.');
  entries.forgetSearch();
  const others = (await entries.all()).flatMap((entry) =>
    'summary' in entry && entry.summary.kind === 'report' && entry.summary.best && entry.file !== address.file
      ? [{ ...entry, sameData: entry.summary.sources[0].path === first.sources[0].path }]
      : [],
  );
  if (others.length === 0) throw new InputError('There is no other run to compare with. Evaluate again first.');
  const choices = others
    .sort((a, b) => Number(b.sameData) - Number(a.sameData))
    .map(({ file, summary }) => ({
      value: file,
      label: labelOf(summary),
      description: `${summary.sources[0].name} · ${detailsOf(summary)}`,
    }));
  const beside = await pickOne(`Compare “${labelOf(first)}” with which run?`, choices);
  await openReport({ ...address, beside }, first);
}

/** From the palette, it asks which run only when there are several. */
export async function cancelRun({ runs }: App, entry?: Entry): Promise<void> {
  const choices = [...runs.live.values()].map(({ file, summary }) => ({ value: file, label: titleOf(summary) }));
  const file = entry?.file ?? (choices.length > 1 ? await pickOne('Cancel which run?', choices) : choices.at(0)?.value);
  if (file !== undefined) runs.cancel(file);
}
