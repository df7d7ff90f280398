// Starting evaluations and studies, and following them until they are saved.
import { setTimeout as pause } from 'node:timers/promises';
import * as vscode from 'vscode';
import { diagnosticOf, InputError } from '../../diagnostics/diagnostic';
import type { Progress } from '../../jobs/control';
import type { App } from '../app';
import type { JobWatcher } from '../engine-process/engine';
import { runJob } from '../engine-process/run-job';
import type { Snapshot, Summary, Update } from '../engine-process/snapshot';
import type { Address } from '../engine-process/stored';
import { openReport, tabsShowing, titleOf } from '../report-editor/tabs';
import { plain } from '../ui/ask';
import { attempt, inform, log, showFailure } from '../ui/notify';
import { autosaver } from './autosave';
import type { RunFolder } from './run-folder';

const OTHER_WINDOW_CHECK_MS = 2000;

/** An evaluation or a study that this window is running. */
export interface LiveRun {
  readonly file: string;
  summary: Summary;
  packedView?: Uint8Array;
  progress?: Progress;
  cancel(): void;
}

/** @param file Where the report is saved. */
type Job = (watcher: JobWatcher, file: string) => Promise<void>;

/**
 * Starts an evaluation or a study and opens its tab at once.
 * @param onFirstResult It is called when a method has finished, which shows that the options work.
 * @returns The report file, when the run has finished.
 */
export async function startRun(
  { runs }: App,
  data: vscode.Uri,
  plan: Pick<Summary, 'kind' | 'sources' | 'options'>,
  job: Job,
  onFirstResult: () => unknown,
): Promise<string> {
  const file = runs.folder.newFile(data);
  const summary: Summary = { ...plan, status: 'running', createdAt: new Date().toISOString() };
  log.info(`Started ${titleOf(summary)} with ${JSON.stringify(plan.options)}`);
  const { run, ended } = runs.start(file, summary, job);
  const watching = runs.onDidChange((changed) => {
    if (changed !== run || run.summary.best === undefined) return;
    watching.dispose();
    void attempt(onFirstResult);
  });
  const opened = attempt(() => openReport({ file }, summary));
  try {
    await ended;
  } catch (error) {
    await opened;
    // If the run failed before it had anything to show, its empty tab is closed and only the error appears.
    if (!run.packedView) await vscode.window.tabGroups.close(tabsShowing(file));
    throw error;
  } finally {
    watching.dispose();
  }
  await opened;
  const message = `${titleOf(summary)} has finished. ${run.summary.best ? `Best: ${run.summary.best}.` : ''}`;
  if (tabsShowing(file).length > 0) log.info(message);
  else inform(message, { 'Open Report': () => openReport({ file }, summary) });
  return file;
}

function offerToSaveAgain(name: string, error: unknown, save: () => Promise<void>): void {
  showFailure(new InputError('run-not-saved', { name, cause: diagnosticOf(error) }), {
    'Save Again': () => save().catch((next: unknown) => offerToSaveAgain(name, next, save)),
  });
}

/** Tracks this window's running jobs and loads saved runs. A run continues whether or not a tab shows it. */
export class Runs {
  readonly live = new Map<string, LiveRun>();
  private readonly changed = new vscode.EventEmitter<LiveRun>();
  private readonly progressed = new vscode.EventEmitter<LiveRun>();
  private readonly abandoned = new vscode.EventEmitter<string>();
  private readonly elsewhere = new Set<string>();
  /** Fires when a run starts, has more results, or ends. */
  readonly onDidChange = this.changed.event;
  readonly onDidProgress = this.progressed.event;
  /** Fires with a run's file when the other window that was writing it has closed. */
  readonly onDidAbandon = this.abandoned.event;

  constructor(readonly folder: RunFolder) {}

  /** Lists the run at once. `ended` settles when the job has ended and `file` is saved. */
  start(file: string, summary: Summary, job: Job): { run: LiveRun; ended: Promise<void> } {
    const cancellation = new AbortController();
    const run: LiveRun = { file, summary, cancel: () => cancellation.abort() };
    this.live.set(file, run);
    this.announce(run);
    return { run, ended: this.follow(run, job, cancellation.signal) };
  }

  cancel(file: string): void {
    const run = this.live.get(file);
    if (run) run.cancel();
    else if (this.isRunning(file)) throw new InputError('run-in-other-window');
  }

  /** Whether any window is still writing a file that is marked as running. */
  isRunning(file: string): boolean {
    if (!this.folder.belongsToOtherWindow(file)) return this.live.has(file);
    void this.watchOtherWindow(file);
    return true;
  }

  load(address: Address): Promise<Snapshot> {
    return runJob('load', { address, running: this.isRunning(address.file) });
  }

  async summaryOf(address: Address): Promise<Summary> {
    const live = address.set === undefined ? this.live.get(address.file) : undefined;
    return (live ?? (await this.load(address))).summary;
  }

  private async follow(run: LiveRun, job: Job, signal: AbortSignal): Promise<void> {
    const { file, summary } = run;
    const save = autosaver(file);
    let saved = Promise.resolve();
    let unsaved: { content: Uint8Array; error: unknown } | undefined;
    const onUpdate = ({ fileContent: content, ...snapshot }: Update): void => {
      // An update is shown only after it is saved, because exports read the saved file.
      saved = save(content)
        .then(
          () => (unsaved = undefined),
          (error: unknown) => (unsaved = { content, error }),
        )
        .then(() => this.changed.fire(Object.assign(run, snapshot)));
    };
    const options = { location: vscode.ProgressLocation.Window, title: `EvenKeel: ${plain(titleOf(summary))}` };
    try {
      await vscode.window.withProgress(options, (statusBar) => {
        const onProgress = (progress: Progress): void => {
          statusBar.report({ message: `${Math.floor(100 * progress.fraction)}%` });
          this.progressed.fire(Object.assign(run, { progress }));
        };
        return job({ signal, onUpdate, onProgress }, file).finally(() => saved);
      });
    } finally {
      if (unsaved) offerToSaveAgain(titleOf(summary), unsaved.error, save.bind(null, unsaved.content));
      // An engine that has died sends no final update, so the file is marked as stopped here.
      else if (run.packedView && run.summary.status === 'running') {
        await runJob('amend', { out: file, change: { status: 'stopped' } }).catch(() => {});
      }
      this.live.delete(file);
      this.announce(run);
    }
  }

  /** Polls the other window's process, because no event tells when a window closes or crashes. */
  private async watchOtherWindow(file: string): Promise<void> {
    if (this.elsewhere.has(file)) return;
    this.elsewhere.add(file);
    while (this.folder.belongsToOtherWindow(file)) await pause(OTHER_WINDOW_CHECK_MS, undefined, { ref: false });
    this.abandoned.fire(file);
  }

  private announce(run: LiveRun): void {
    void vscode.commands.executeCommand('setContext', 'evenkeel.running', this.live.size > 0);
    this.changed.fire(run);
  }
}
