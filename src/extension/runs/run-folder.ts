import { createHash, randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import * as vscode from 'vscode';

export const REPORT_SUFFIX = '.evenkeel.json';

/** A run's out-of-fold scores are kept beside its report. Renaming a run changes neither file's name. */
export const scoresFileOf = (report: string): string => `${report}.scores`;

const keyOf = (folder?: vscode.WorkspaceFolder): string =>
  createHash('sha256')
    .update(folder?.uri.toString() ?? '')
    .digest('hex')
    .slice(0, 16);

/**
 * The folder where runs are saved. Each file's name records its workspace folder and the process that writes it. It is
 * in global storage, because two windows on one workspace do not share their workspace storage.
 */
export class RunFolder {
  readonly path: string;

  constructor(context: vscode.ExtensionContext) {
    this.path = join(context.globalStorageUri.fsPath, 'runs');
  }

  async create(): Promise<void> {
    await mkdir(this.path, { recursive: true });
  }

  newFile(data: vscode.Uri): string {
    const folder = vscode.workspace.getWorkspaceFolder(data) ?? vscode.workspace.workspaceFolders?.[0];
    return join(this.path, `${keyOf(folder)}-${process.pid}-${randomUUID()}${REPORT_SUFFIX}`);
  }

  holds(file: string): boolean {
    return dirname(file) === this.path;
  }

  /** Only a run of the editor's own has scores. A file that lies beside any other report is never read. */
  keepsScoresOf(file: string): boolean {
    return this.holds(file) && existsSync(scoresFileOf(file));
  }

  async files(): Promise<string[]> {
    const names = await readdir(this.path).catch(() => []);
    return names.filter((name) => name.endsWith(REPORT_SUFFIX)).map((name) => join(this.path, name));
  }

  /** Whether the run was made in a folder that is open in this window, or with none open if none is. */
  madeHere(file: string): boolean {
    const folders = vscode.workspace.workspaceFolders;
    return (folders?.length ? folders.map(keyOf) : [keyOf()]).includes(basename(file).split('-')[0]);
  }

  /** Whether the run was started by another window that is still open. */
  belongsToOtherWindow(file: string): boolean {
    const writer = Number(basename(file).split('-')[1]);
    try {
      // Signal 0 is not sent: it only asks whether the process exists.
      return this.holds(file) && writer > 0 && writer !== process.pid && process.kill(writer, 0);
    } catch {
      return false;
    }
  }
}
