import { setTimeout as pause } from 'node:timers/promises';
import * as vscode from 'vscode';
import { InputError } from '../../diagnostics/diagnostic';
import { countOf } from '../../diagnostics/wording';
import { saveFile } from '../../io/save';
import type { Progress } from '../../jobs/control';
import type { Update } from '../thread/publish';
import { runJob, type JobWatcher } from '../thread/run-job';
import type { Snapshot, Summary } from '../thread/snapshot';
import type { Address } from '../thread/stored';
import { plain } from '../ui/text';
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

type Job = (watcher: JobWatcher) => Promise<void>;

/** The runs under way, and the way to read any run. A run goes on whether or not a tab shows it. */
export class Runs {
  readonly live = new Map<string, LiveRun>();
  private readonly changed = new vscode.EventEmitter<LiveRun>();
  private readonly progressed = new vscode.EventEmitter<LiveRun>();
  private readonly abandoned = new vscode.EventEmitter<string>();
  private readonly elsewhere = new Set<string>();
  /** A run has started, has more results, or has ended. */
  readonly onDidChange = this.changed.event;
  readonly onDidProgress = this.progressed.event;
  /** The window that was writing this file has gone. */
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
    let saved = Promise.resolve();
    const onUpdate = ({ fileContent, ...snapshot }: Update): void => {
      // Shown once saved, so that whatever is on the page can be exported.
      saved = saved
        .then(() => this.folder.create())
        .then(() => saveFile(file, fileContent, { force: true }))
        .finally(() => this.changed.fire(Object.assign(run, snapshot)));
      // A failure is raised when the job has ended.
      saved.catch(() => {});
    };
    const options = { location: vscode.ProgressLocation.Window, title: `EvenKeel: ${plain(titleOf(summary))}` };
    try {
      await vscode.window.withProgress(options, (statusBar) => {
        const onProgress = (progress: Progress): void => {
          statusBar.report({ message: `${Math.floor(100 * progress.fraction)}%` });
          this.progressed.fire(Object.assign(run, { progress }));
        };
        return job({ signal, onUpdate, onProgress }).finally(() => saved);
      });
    } finally {
      // A thread that was stopped outright could not say so.
      if (run.packedView && run.summary.status === 'running') {
        await runJob('amend', { out: file, change: { status: 'stopped' } }).catch(() => {});
      }
      this.live.delete(file);
      this.announce(run);
    }
  }

  /** A window that closes or crashes leaves no word of it. */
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

export function titleOf({ title, kind, sources }: Summary): string {
  return title ?? (kind === 'report' ? sources[0].name : `Study of ${countOf(sources.length, 'file')}`);
}
