import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';
import { countOf } from '../../diagnostics/wording';
import { checkTitle } from '../../protocol/report/check-tables';
import type { Summary } from '../engine-process/snapshot';
import type { Address } from '../engine-process/stored';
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
  if (kind === 'check') return checkTitle({ title, source: sources[0] });
  return title ?? (kind === 'report' ? sources[0].name : `Study of ${describeSets(sources)}`);
}

/** Such as "6 files in keel". */
export function describeSets(sets: Summary['sources']): string {
  const folders = new Set(sets.map(({ path = '' }) => basename(dirname(path))));
  return `${countOf(sets.length, 'file')} in ${folders.size === 1 ? [...folders][0] : countOf(folders.size, 'folder')}`;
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
  const uri = (tab && reportUri(tab)) ?? tabUri(address, summary);
  const options = { preview: false, viewColumn: tab?.group.viewColumn };
  await vscode.commands.executeCommand('vscode.openWith', uri, VIEW_TYPE, options);
}

/** Replaces a renamed run's tabs. A tab's name is in its URI, and a hidden tab has no page that could set another. */
export async function renameTabs(file: string, summary: Summary): Promise<void> {
  const renamed = (uri: vscode.Uri): vscode.Uri =>
    uri.scheme === SCHEME && addressOf(uri).set === undefined ? tabUri(addressOf(uri), summary) : uri;
  const isStale = (tab: vscode.Tab): boolean => renamed(reportUri(tab)!).path !== reportUri(tab)!.path;
  for (const tab of tabsShowing(file).filter(isStale)) {
    const options = {
      preview: false,
      preserveFocus: true,
      background: !tab.isActive,
      viewColumn: tab.group.viewColumn,
    };
    await vscode.commands.executeCommand('vscode.openWith', renamed(reportUri(tab)!), VIEW_TYPE, options);
  }
  await vscode.window.tabGroups.close(tabsShowing(file).filter(isStale), true);
}

function tabUri(address: Address, summary?: Summary): vscode.Uri {
  // VS Code shows the folder beside tabs that have the same name, so the run's time is used as the folder.
  const time = new Date(summary?.createdAt ?? Date.now()).toLocaleTimeString(vscode.env.language);
  const name = summary ? tabTitle(summary, address).replace(/[\\/]/g, ' ') : 'Report';
  return vscode.Uri.from({ scheme: SCHEME, path: `/${time}/${name}`, query: JSON.stringify(address) });
}
