// Finding the data file that a command is to work on, or that a report was made from.
import { stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import * as vscode from 'vscode';
import { tableExtensions } from '../io/formats';
import type { DataSource } from './thread/snapshot';
import { chooseFile, chooseWorkspaceFile, fileIn, nameOf, stemOf } from './ui/files';

export const dataFilters = { Tables: tableExtensions, 'All files': ['*'] };

export const isDataFile = (name: string): boolean =>
  tableExtensions.some((end) => name.toLowerCase().endsWith(`.${end}`));

/** The file that was clicked, or else the one being edited, or else one that the user picks. */
export async function chooseDataFile(clicked: unknown, title: string): Promise<vscode.Uri> {
  if (clicked instanceof vscode.Uri) return clicked;
  // This looks at the tab and not the editor, because VS Code hides documents over 50 MB from extensions.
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

/** Looks for a report's data at its recorded path, and then beside the report, in case the two were moved together. */
export async function findData({ name, path }: DataSource, reportFile: string): Promise<string | undefined> {
  for (const candidate of path === undefined ? [] : [path, join(dirname(reportFile), name)]) {
    // An untrusted report can name any path, so only a regular, non-empty file is accepted.
    const found = await stat(candidate).catch(() => undefined);
    if (found?.isFile() && found.size > 0) return candidate;
  }
  return undefined;
}

/** Tries `findData`, then the open documents, and finally asks the user. */
export async function locateData(source: DataSource, reportFile: string): Promise<vscode.Uri> {
  const path = await findData(source, reportFile);
  if (path !== undefined) return vscode.Uri.file(path);
  const open = vscode.workspace.textDocuments.find(({ uri }) => uri.scheme !== 'file' && nameOf(uri) === source.name);
  return open?.uri ?? chooseFile(`${source.name} was not found. Where is it now?`, { filters: dataFilters });
}
