import { stat } from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import type { App } from '../app';
import type { Summary } from '../engine-process/snapshot';
import { REPORT_SUFFIX } from '../runs/run-folder';
import { attempt } from '../ui/notify';
import { Entries, type DataState, type ListedRun } from './entries';
import { entryItem, groupItem, treeOf, type Row } from './items';

/** File changes come in bursts, so the view waits this long before it lists the runs again. */
const SETTLE_MS = 200;

/**
 * The side bar's list of runs. It does no work while it is hidden. `getChildren` answers synchronously from the last
 * listing, because VS Code discards an asynchronous answer if a refresh happens before it arrives.
 */
export class ReportsView implements vscode.TreeDataProvider<Row>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  readonly entries: Entries;
  private readonly view: vscode.TreeView<Row>;
  private readonly subscriptions: vscode.Disposable[];
  private watching = false;
  private listed?: ListedRun[];
  /** For each run's file, the runs under its heading. */
  private readonly siblings = new Map<string, Summary[]>();
  private dataStates = new Map<string, Set<DataState>>();
  private lastListing: Promise<unknown> = Promise.resolve();
  private timer?: NodeJS.Timeout;

  constructor(private readonly app: App) {
    this.entries = new Entries(app);
    this.view = vscode.window.createTreeView('evenkeel.reports', { treeDataProvider: this });
    const refresh = (): void => this.refresh();
    this.subscriptions = [
      this.view,
      this.view.onDidChangeVisibility(refresh),
      app.runs.onDidChange(() => this.redraw()),
      app.runs.onDidAbandon(() => this.redraw()),
      vscode.workspace.onDidChangeWorkspaceFolders(refresh),
      // Data outside the workspace is not watched. It is usually edited in another program, so regaining focus
      // refreshes.
      vscode.window.onDidChangeWindowState(({ focused }) => focused && refresh()),
    ];
    this.redraw();
  }

  getChildren(parent?: Row): Row[] {
    if (!parent) return treeOf(this.listed ?? []);
    if (!('children' in parent)) return [];
    const runs = parent.children.filter((row) => 'summary' in row);
    const summaries = runs.map(({ summary }) => summary);
    for (const { file } of runs) this.siblings.set(file, summaries);
    return parent.children;
  }

  getTreeItem(element: Row): vscode.TreeItem {
    if ('children' in element) return groupItem(element);
    return entryItem(element, this.siblings.get(element.file) ?? [], this.dataStates.get(element.file));
  }

  refresh(): void {
    this.entries.forgetSearch();
    this.redraw();
  }

  private redraw(): void {
    if (!this.view.visible) return;
    const listInTurn = (): void => {
      this.timer = undefined;
      this.lastListing = this.lastListing.then(() => attempt(() => this.list()));
    };
    this.timer ??= setTimeout(listInTurn, this.listed ? SETTLE_MS : 0);
  }

  private async list(): Promise<void> {
    await this.watchFiles();
    const entries = await this.entries.all();
    void attempt(() => this.checkData(entries));
    // Most changes in a workspace affect no run, and redrawing would close a tooltip or a menu.
    if (isDeepStrictEqual(entries, this.listed)) return;
    this.listed = entries;
    this.changed.fire();
    // The welcome text is shown only once this is set, so that it does not flash before the first listing.
    await vscode.commands.executeCommand('setContext', 'evenkeel.noRuns', entries.length === 0);
  }

  dispose(): void {
    clearTimeout(this.timer);
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  /** Marks runs whose data has changed. The list does not wait for this, since a large file takes seconds to hash. */
  private async checkData(entries: ListedRun[]): Promise<void> {
    const states = await this.entries.dataStates(entries);
    if (isDeepStrictEqual(states, this.dataStates)) return;
    this.dataStates = states;
    this.changed.fire();
  }

  private async watchFiles(): Promise<void> {
    if (this.watching) return;
    this.watching = true;
    const { folder } = this.app.runs;
    await folder.create();
    const inWorkspace = vscode.workspace.createFileSystemWatcher('**/*');
    const inStorage = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(folder.path, '*'));
    // Data can have any name, and a folder that moves sends no events for its files, so every event counts.
    const redraw = (): void => this.redraw();
    const created = async ({ fsPath }: vscode.Uri): Promise<void> => {
      if (fsPath.endsWith(REPORT_SUFFIX) || (await stat(fsPath).catch(() => undefined))?.isDirectory()) this.refresh();
    };
    // These listeners are disposed of with their watcher.
    inWorkspace.onDidCreate(created);
    for (const { onDidCreate, onDidChange, onDidDelete } of [inWorkspace, inStorage])
      for (const event of [onDidCreate, onDidChange, onDidDelete]) event(redraw);
    this.subscriptions.push(inWorkspace, inStorage);
  }
}
