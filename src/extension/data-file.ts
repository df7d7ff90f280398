// Finding the data file that a command is to work on.
import * as vscode from 'vscode';
import { tableExtensions } from '../io/formats';
import { chooseWorkspaceFile, fileIn, findInWorkspace, nameOf, stemOf } from './ui/files';

export const dataFilters = { Tables: tableExtensions, 'All files': ['*'] };

const isDataFile = (name: string): boolean => tableExtensions.some((end) => name.toLowerCase().endsWith(`.${end}`));

/** The file that was clicked, or else the one being edited, or else one that the user picks. */
export async function chooseDataFile(clicked: unknown, title: string): Promise<vscode.Uri> {
  if (clicked instanceof vscode.Uri) return clicked;
  // This looks at the tab and not the editor, because VS Code hides documents over 50 MB from extensions.
  const open = fileIn(vscode.window.tabGroups.activeTabGroup.activeTab);
  if (open && (open.scheme === 'untitled' || isDataFile(open.path))) return open;
  return pickDataFile(title);
}

export async function pickDataFile(title: string): Promise<vscode.Uri> {
  const pattern = `**/*.{${tableExtensions.flatMap((end) => [end, end.toUpperCase()]).join(',')}}`;
  return chooseWorkspaceFile(title, await findInWorkspace(pattern), dataFilters);
}

/** The name for a table that is made from another. It keeps the format if that can be written. */
export function copyName(uri: vscode.Uri, what: string): string {
  return `${stemOf(nameOf(uri))}-${what}${/\.(tsv|xlsx|parquet|csv\.gz)$/i.exec(uri.path)?.[0] ?? '.csv'}`;
}
