import { readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import * as vscode from 'vscode';
import { parseReportFile } from '../../src/io/report/report-file';

export const inWorkspace = (name: string) => vscode.Uri.joinPath(vscode.workspace.workspaceFolders![0].uri, name);

export function write(name: string, content: string): vscode.Uri {
  writeFileSync(inWorkspace(name).fsPath, content);
  return inWorkspace(name);
}

export const configure = (name: string, value: unknown) =>
  vscode.workspace.getConfiguration('evenkeel').update(name, value, vscode.ConfigurationTarget.Workspace);

export const reportTabs = () =>
  vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs).filter(({ input }) => input instanceof vscode.TabInputCustom);

export async function until(condition: () => unknown): Promise<void> {
  while (!(await condition())) await pause(50);
}

/** Runs a command, pressing Enter at every question until it ends. */
export async function withDefaults<T>(command: string, ...args: unknown[]): Promise<T> {
  let ended = false;
  const result = Promise.resolve(vscode.commands.executeCommand<T>(`evenkeel.${command}`, ...args));
  void result.finally(() => (ended = true));
  await until(
    async () => ended || void (await vscode.commands.executeCommand('workbench.action.acceptSelectedQuickOpenItem')),
  );
  return result;
}

/** Runs a command that makes a run, and reads what it saved. */
export async function saved(command: string, ...args: unknown[]) {
  const file = await withDefaults<string>(command, ...args);
  return { file, document: parseReportFile(readFileSync(file, 'utf8')) };
}
