import { extname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import type { App } from '../app';
import { isDataFile } from '../data-file';
import { REPORT_SUFFIX } from '../runs/run-folder';
import { attempt } from '../ui/notify';
import { Entries, type DataState, type ListedRun } from './entries';
import { entryItem, groupItem, groupsOf, type Group } from './items';

/** File changes come in bursts, so the view waits this long before it lists the runs again. */
const SETTLE_MS = 200;

/**
 * The side bar's list of runs. It does no work while it is hidden. `getChildren` answers synchronously from the last
 * listing, because VS Code discards an asynchronous answer if a refresh happens before it arrives.
 */
export class ReportsView implements vscode.TreeDataProvider<Group | ListedRun>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  readonly entries: Entries;
  private readonly view: vscode.TreeView<Group | ListedRun>;
  private readonly subscriptions: vscode.Disposable[];
  private watching = false;
  private listed?: ListedRun[];
  private dataStates = new Map<string, DataState>();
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

  getChildren(parent?: Group | ListedRun): (Group | ListedRun)[] {
    if (parent) return 'entries' in parent ? parent.entries : [];
    return groupsOf(this.listed ?? []);
  }

  getTreeItem(element: Group | ListedRun): vscode.TreeItem {
    return 'entries' in element ? groupItem(element) : entryItem(element, this.dataStates.get(element.file));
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
    const redraw = ({ path }: vscode.Uri): unknown =>
      (path.endsWith(REPORT_SUFFIX) || isDataFile(path)) && this.redraw();
    // Moving or deleting a folder sends no events for its files, so a path without an extension starts a new search.
    const refresh = (uri: vscode.Uri): unknown =>
      uri.path.endsWith(REPORT_SUFFIX) || extname(uri.path) === '' ? this.refresh() : redraw(uri);
    // These listeners are disposed of with their watcher.
    for (const event of [inWorkspace.onDidCreate, inWorkspace.onDidDelete]) event(refresh);
    for (const event of [inWorkspace.onDidChange, inStorage.onDidChange, inStorage.onDidCreate, inStorage.onDidDelete])
      event(redraw);
    this.subscriptions.push(inWorkspace, inStorage);
  }
}
