import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { App } from '../app';
import { openReport, VIEW_TYPE } from '../report-editor/tabs';
import type { ListedRun } from '../reports-view/entries';
import { locateData } from '../runs/locate-data';
import type { Address } from '../thread/stored';
import { openAtLine } from '../ui/editors';

export async function openEntry(entry: ListedRun): Promise<void> {
  const { file, inWorkspace } = entry;
  if (inWorkspace) await vscode.commands.executeCommand('vscode.openWith', vscode.Uri.file(file), VIEW_TYPE);
  else await openReport({ file }, 'summary' in entry ? entry.summary : undefined);
}

export async function openSet(app: App, { file }: Address, set: number): Promise<void> {
  const study = await app.runs.summaryOf({ file });
  const source = study.sources.at(set);
  if (source) await openReport({ file, set }, { ...study, kind: 'report', title: undefined, sources: [source] });
}

/** Shows a row that a method got wrong, in the table that it was tested on. */
export async function openMistake(app: App, address: Address, line: number): Promise<void> {
  const { sources, options } = await app.runs.summaryOf(address);
  const tested = options.test === undefined ? sources[0] : { name: basename(options.test), path: options.test };
  await openAtLine(await locateData(tested, address.file), line, vscode.ViewColumn.Beside);
}
