import * as vscode from 'vscode';
import { countOf } from '../../diagnostics/wording';
import type { Summary } from '../thread/snapshot';
import type { Address } from '../thread/stored';
import { allTabs } from '../ui/files';

export const VIEW_TYPE = 'evenkeel.report';

/** A run's tab uses this URI scheme, so that it can have a readable name and open before its file exists. */
const SCHEME = 'evenkeel';

export function addressOf(uri: vscode.Uri): Address {
  return uri.scheme === SCHEME ? (JSON.parse(uri.query) as Address) : { file: uri.fsPath };
}

/** False for a file that only VS Code can read, such as a version in Git. */
export const isOnDisk = ({ scheme }: vscode.Uri): boolean => scheme === SCHEME || scheme === 'file';

function reportUri({ input }: vscode.Tab): vscode.Uri | undefined {
  return input instanceof vscode.TabInputCustom && input.viewType === VIEW_TYPE && isOnDisk(input.uri)
    ? input.uri
    : undefined;
}

export function activeAddress(): Address | undefined {
  const tab = vscode.window.tabGroups.activeTabGroup.activeTab;
  const uri = tab && reportUri(tab);
  return uri && addressOf(uri);
}

export function tabsShowing(file: string): vscode.Tab[] {
  return allTabs().filter((tab) => {
    const uri = reportUri(tab);
    return uri && addressOf(uri).file === file;
  });
}

export function titleOf({ title, kind, sources }: Summary): string {
  return title ?? (kind === 'report' ? sources[0].name : `Study of ${countOf(sources.length, 'file')}`);
}

export function tabTitle(summary: Summary, { beside }: Address): string {
  if (beside !== undefined) return `${titleOf(summary)} comparison`;
  return summary.title === undefined && summary.kind === 'report' ? `${titleOf(summary)} report` : titleOf(summary);
}

/** Shows the address in the tab that already has it, or in a new one. */
export async function openReport(address: Address, summary?: Summary): Promise<void> {
  const query = JSON.stringify(address);
  const tab = tabsShowing(address.file).find((candidate) => {
    const uri = reportUri(candidate);
    return uri && JSON.stringify(addressOf(uri)) === query;
  });
  // VS Code shows the folder beside tabs that have the same name, so the run's time is used as the folder.
  const time = new Date(summary?.createdAt ?? Date.now()).toLocaleTimeString(vscode.env.language);
  const name = summary ? tabTitle(summary, address).replace(/[\\/]/g, ' ') : 'Report';
  const uri = (tab && reportUri(tab)) ?? vscode.Uri.from({ scheme: SCHEME, path: `/${time}/${name}`, query });
  const options = { preview: false, viewColumn: tab?.group.viewColumn };
  await vscode.commands.executeCommand('vscode.openWith', uri, VIEW_TYPE, options);
}
