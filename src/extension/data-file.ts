import * as vscode from 'vscode';
import { tableExtensions } from '../io/formats';
import { fileIn } from './ui/editors';
import { chooseWorkspaceFile } from './ui/files';
import { nameOf, stemOf } from './ui/text';

export const dataFilters = { Tables: tableExtensions, 'All files': ['*'] };

export const isDataFile = (name: string): boolean =>
  tableExtensions.some((end) => name.toLowerCase().endsWith(`.${end}`));

/** The file that was clicked, or else the one being edited, or else one that the user picks. */
export async function chooseDataFile(clicked: unknown, title: string): Promise<vscode.Uri> {
  if (clicked instanceof vscode.Uri) return clicked;
  // The tab rather than the editor: extensions are not told of documents over 50 MB.
  const open = fileIn(vscode.window.tabGroups.activeTabGroup.activeTab);
  if (open && (open.scheme === 'untitled' || isDataFile(open.path))) return open;
  return pickDataFile(title);
}

export function pickDataFile(title: string): Promise<vscode.Uri> {
  const pattern = `**/*.{${tableExtensions.flatMap((end) => [end, end.toUpperCase()]).join(',')}}`;
  return chooseWorkspaceFile(title, pattern, dataFilters);
}

/** The name for a table that is made from another. */
export function copyName(uri: vscode.Uri, what: string): string {
  return `${stemOf(nameOf(uri))}-${what}${/\.tsv$/i.test(uri.path) ? '.tsv' : '.csv'}`;
}
