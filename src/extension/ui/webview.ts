import * as vscode from 'vscode';
import { webviewHtml } from '../../io/report/html';

/** Puts the extension's page in a tab. The page then sends `ready`, and draws the views that are posted to it. */
export function loadPage({ extensionUri }: vscode.ExtensionContext, panel: vscode.WebviewPanel): void {
  const { webview } = panel;
  const dist = vscode.Uri.joinPath(extensionUri, 'dist');
  const asset = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(dist, name)).toString();
  panel.iconPath = vscode.Uri.joinPath(extensionUri, 'media', 'icon.png');
  webview.options = { enableScripts: true, localResourceRoots: [dist] };
  webview.html = webviewHtml({
    scriptUri: asset('webview.js'),
    styleUri: asset('webview.css'),
    cspSource: webview.cspSource,
  });
}
