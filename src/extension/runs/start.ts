import * as vscode from 'vscode';
import type { App } from '../app';
import { openReport, tabsShowing } from '../report-editor/tabs';
import type { JobWatcher } from '../thread/run-job';
import type { Summary } from '../thread/snapshot';
import { attempt, inform, log } from '../ui/notify';
import { titleOf } from './runs';

/**
 * Starts an evaluation or a study and opens its tab at once.
 * @returns The report file, when the run has finished.
 */
export async function startRun(
  { runs }: App,
  data: vscode.Uri,
  plan: Pick<Summary, 'kind' | 'sources' | 'options'>,
  job: (watcher: JobWatcher) => Promise<void>,
): Promise<string> {
  const file = runs.folder.newFile(data);
  const summary: Summary = { ...plan, status: 'running', createdAt: new Date().toISOString() };
  log.info(`Started ${titleOf(summary)} with ${JSON.stringify(plan.options)}`);
  const { run, ended } = runs.start(file, summary, job);
  const opened = attempt(() => openReport({ file }, summary));
  try {
    await ended;
  } catch (error) {
    await opened;
    // With nothing to show, the message is the whole story.
    if (!run.packedView) await vscode.window.tabGroups.close(tabsShowing(file));
    throw error;
  }
  await opened;
  const message = `${titleOf(summary)} has finished. ${run.summary.best ? `Best: ${run.summary.best}.` : ''}`;
  if (tabsShowing(file).length > 0) log.info(message);
  else inform(message, { 'Open Report': () => openReport({ file }, summary) });
  return file;
}
