import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';
import { messageOf } from '../../diagnostics/diagnostic';
import type { ToPage } from '../../protocol/page';
import type { App } from '../app';
import type { Snapshot } from '../engine-process/snapshot';
import type { Address } from '../engine-process/stored';
import type { LiveRun } from '../runs/runs';
import { oncePerClick } from '../ui/double-click';
import { attempt } from '../ui/notify';
import { loadPage } from '../ui/webview';
import { answer, type Asker } from './requests';
import { addressOf, isOnDisk, tabTitle, titleOf, VIEW_TYPE } from './tabs';

export function registerReportEditor(app: App): vscode.Disposable {
  const provider: vscode.CustomReadonlyEditorProvider = {
    openCustomDocument: (uri) => ({ uri, dispose: () => {} }),
    resolveCustomEditor: ({ uri }, panel) => void new ReportPanel(app, uri, panel),
  };
  const options = { supportsMultipleEditorsPerDocument: true, webviewOptions: { enableFindWidget: true } };
  return vscode.window.registerCustomEditorProvider(VIEW_TYPE, provider, options);
}

/** Keeps one tab's page in step with its run or file. */
class ReportPanel implements Asker {
  address: Address;
  private readonly id = crypto.randomUUID();
  /** The last view is kept because VS Code discards a hidden page, which asks for it again when it is shown. */
  private content?: ToPage;
  /** Counts changes, so that a slow load cannot replace a later one. */
  private revision = 0;
  /** Whether the page is showing and listening. */
  ready = false;

  constructor(
    readonly app: App,
    private readonly uri: vscode.Uri,
    private readonly panel: vscode.WebviewPanel,
  ) {
    this.address = addressOf(uri);
    const { webview } = panel;
    loadPage(app.context, panel);

    const subscriptions = vscode.Disposable.from(
      webview.onDidReceiveMessage((message) => this.receive(message)),
      panel.onDidChangeViewState(() => (this.ready &&= panel.visible)),
      app.runs.onDidChange((run) => this.follows(run) && this.showRun(run)),
      app.runs.onDidProgress((run) => this.follows(run) && this.postProgress()),
      app.runs.onDidAbandon((file) => file === this.address.file && this.load()),
      this.watchFile(),
    );
    panel.onDidDispose(() => {
      this.ready = false;
      this.revision++;
      subscriptions.dispose();
    });
    if (this.liveRun) this.showRun(this.liveRun);
    else void this.load();
  }

  private receive(message: unknown): Promise<void> {
    return oncePerClick([this.id, message], () => attempt(() => answer(this, message)));
  }

  private follows(run: LiveRun): boolean {
    return run.file === this.address.file && this.address.set === undefined && this.address.beside === undefined;
  }

  private get liveRun(): LiveRun | undefined {
    const run = this.app.runs.live.get(this.address.file);
    return run && this.follows(run) ? run : undefined;
  }

  onReady(): void {
    this.ready = true;
    this.postContent();
    this.postProgress();
  }

  /** Reloads when the file changes, since another window, the command line or a rename may write it. */
  private watchFile(): vscode.Disposable {
    const { file } = this.address;
    const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(dirname(file), '*'));
    const reload = ({ fsPath }: vscode.Uri): unknown => fsPath === file && !this.liveRun && this.load();
    return vscode.Disposable.from(watcher, watcher.onDidChange(reload), watcher.onDidCreate(reload));
  }

  private showRun({ summary, packedView }: LiveRun): void {
    if (!this.liveRun && summary.status === 'running') void this.load();
    else if (packedView) this.showSnapshot({ summary, packedView });
    else this.show({ type: 'view', view: { kind: 'waiting', title: titleOf(summary) } });
  }

  async load(): Promise<void> {
    const revision = ++this.revision;
    try {
      if (!isOnDisk(this.uri))
        this.address = { ...this.address, content: await vscode.workspace.fs.readFile(this.uri) };
      const snapshot = await this.app.runs.load(this.address);
      if (revision === this.revision) this.showSnapshot(snapshot);
    } catch (error) {
      const view = { kind: 'error', title: basename(this.uri.path), message: messageOf(error) } as const;
      if (revision === this.revision) this.show({ type: 'view', view });
    }
  }

  private showSnapshot({ summary, packedView }: Snapshot): void {
    if (this.uri.scheme !== 'file') this.panel.title = tabTitle(summary, this.address);
    if (this.content?.type === 'packedView' && Buffer.compare(this.content.json, packedView) === 0) return;
    // The bytes are copied out of the engine's message, because VS Code would send the page all of its buffer.
    this.show({ type: 'packedView', json: new Uint8Array(packedView) });
  }

  private show(content: ToPage): void {
    this.revision++;
    this.content = content;
    this.postContent();
  }

  private postContent(): void {
    this.post({ type: 'scoresKept', kept: this.app.runs.folder.keepsScoresOf(this.address.file) });
    this.post(this.content);
  }

  private postProgress(): void {
    const progress = this.liveRun?.progress;
    this.post(progress && { type: 'progress', ...progress });
  }

  post(message: ToPage | undefined): void {
    if (message && this.ready) void this.panel.webview.postMessage(message);
  }
}
