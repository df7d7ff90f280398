import type * as vscode from 'vscode';
import type { OptionMemory } from './options/memory';
import type { Runs } from './runs/runs';

/** What the commands, the report editor and the Reports view share. */
export interface App {
  readonly context: vscode.ExtensionContext;
  readonly runs: Runs;
  readonly memory: OptionMemory;
}
