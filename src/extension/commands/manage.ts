import { rm } from 'node:fs/promises';
import * as vscode from 'vscode';
import type { App } from '../app';
import { tabsShowing } from '../report-editor/tabs';
import type { ListedRun } from '../reports-view/entries';
import { labelOf } from '../reports-view/items';
import { titleOf } from '../runs/runs';
import { runJob } from '../thread/run-job';
import { answered, enter, pickOne } from '../ui/ask';

export async function renameRun(entry: ListedRun): Promise<void> {
  const current = ('summary' in entry && entry.summary.title) || '';
  const prompt = 'Leave it empty to show the best method and its score.';
  const title = await enter('Rename the run', prompt, current, (text) => text.trim() || undefined);
  await runJob('amend', { out: entry.file, change: { title } });
}

export async function deleteRun(entry: ListedRun): Promise<void> {
  const { file, inWorkspace } = entry;
  const run = 'summary' in entry ? `the run “${labelOf(entry.summary)}”` : 'this run';
  const question = `Delete ${inWorkspace ? `the file ${vscode.workspace.asRelativePath(file)}` : run}?`;
  const detail = 'This cannot be undone. The data file is not touched.';
  answered(await vscode.window.showWarningMessage(question, { modal: true, detail }, 'Delete'));
  await vscode.window.tabGroups.close(tabsShowing(file));
  await rm(file, { force: true });
}

/** From the palette, it asks which run only when there are several. */
export async function cancelRun({ runs }: App, entry?: ListedRun): Promise<void> {
  const choices = [...runs.live.values()].map(({ file, summary }) => ({ value: file, label: titleOf(summary) }));
  const file = entry?.file ?? (choices.length > 1 ? await pickOne('Cancel which run?', choices) : choices.at(0)?.value);
  if (file !== undefined) runs.cancel(file);
}
