import { stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import * as vscode from 'vscode';
import { dataFilters } from '../data-file';
import type { DataSource } from '../thread/snapshot';
import { chooseFile } from '../ui/files';
import { nameOf } from '../ui/text';

/** Where a report's data is now: where it was, or beside a report that has been moved or sent with it. */
export async function findData({ name, path }: DataSource, reportFile: string): Promise<string | undefined> {
  for (const candidate of path === undefined ? [] : [path, join(dirname(reportFile), name)]) {
    // A report from elsewhere may name anything, so devices and pipes do not count.
    const found = await stat(candidate).catch(() => undefined);
    if (found?.isFile() && found.size > 0) return candidate;
  }
  return undefined;
}

/** As `findData`, but also looks among open documents, and last of all asks. */
export async function locateData(source: DataSource, reportFile: string): Promise<vscode.Uri> {
  const path = await findData(source, reportFile);
  if (path !== undefined) return vscode.Uri.file(path);
  const open = vscode.workspace.textDocuments.find(({ uri }) => uri.scheme !== 'file' && nameOf(uri) === source.name);
  return open?.uri ?? chooseFile(`${source.name} was not found. Where is it now?`, { filters: dataFilters });
}
