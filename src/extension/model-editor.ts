// A model file's tab. The engine's process reads the file, and only a small card of it comes here.
import * as vscode from 'vscode';
import { InputError, messageOf } from '../diagnostics/diagnostic';
import { modelCommands } from '../protocol/model-page';
import type { View } from '../protocol/page';
import { runJob } from './engine-process/run-job';
import { nameOf } from './ui/files';
import { loadPage } from './ui/webview';

const VIEW_TYPE = 'evenkeel.model';

export function registerModelEditor(context: vscode.ExtensionContext): vscode.Disposable {
  const provider: vscode.CustomReadonlyEditorProvider = {
    openCustomDocument: (uri) => ({ uri, dispose: () => {} }),
    resolveCustomEditor: ({ uri }, panel) => {
      loadPage(context, panel);
      follow(uri, panel);
    },
  };
  const options = { supportsMultipleEditorsPerDocument: true, webviewOptions: { enableFindWidget: true } };
  return vscode.window.registerCustomEditorProvider(VIEW_TYPE, provider, options);
}

/** Opens a model's page, whatever its file is called. */
export const openModel = (uri: vscode.Uri): Thenable<unknown> =>
  vscode.commands.executeCommand('vscode.openWith', uri, VIEW_TYPE);

/** Shows the model, and again whenever it is trained anew, and runs the commands that its page asks for. */
function follow(uri: vscode.Uri, panel: vscode.WebviewPanel): void {
  const { webview } = panel;
  let latest: Promise<View> | undefined = viewOf(uri);
  const show = async (): Promise<void> => {
    const wanted = latest;
    const view = await wanted;
    if (wanted === latest) await webview.postMessage({ type: 'view', view });
  };
  const reload = ({ fsPath }: vscode.Uri): void => {
    if (fsPath !== uri.fsPath) return;
    latest = viewOf(uri);
    void show();
  };
  const watcher = vscode.workspace.createFileSystemWatcher(
    new vscode.RelativePattern(vscode.Uri.joinPath(uri, '..'), '*'),
  );
  const subscriptions = vscode.Disposable.from(
    watcher,
    watcher.onDidChange(reload),
    watcher.onDidCreate(reload),
    webview.onDidReceiveMessage((message: { name?: unknown } | null) => {
      if (message?.name === 'ready') return show();
      const command = modelCommands.find((name) => name === message?.name);
      return command && vscode.commands.executeCommand(`evenkeel.${command}`, uri);
    }),
  );
  panel.onDidDispose(() => {
    latest = undefined;
    subscriptions.dispose();
  });
}

async function viewOf(uri: vscode.Uri): Promise<View> {
  try {
    if (uri.scheme !== 'file') throw new InputError('model-not-on-disk');
    return { kind: 'model', model: await runJob('describeModel', { model: uri.fsPath }) };
  } catch (error) {
    return { kind: 'error', title: nameOf(uri), message: messageOf(error) };
  }
}
