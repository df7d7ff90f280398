import * as v from 'valibot';
import * as vscode from 'vscode';
import {
  evaluateOptionsSchema,
  optionsOf,
  runOptions,
  type EvaluateOptions,
  type JobName,
} from '../../protocol/run-options';

const KEY = 'options';
const MOST_FILES = 200;

/** The options that last worked with each file or folder. */
export class OptionMemory {
  constructor(private readonly state: vscode.Memento) {}

  recall(uri: vscode.Uri): EvaluateOptions {
    const stored = new Map(this.entries()).get(uri.toString());
    return v.parse(v.fallback(evaluateOptionsSchema, {}), stored);
  }

  /** Call it only once `used` has worked. It leaves alone the options that the job does not take. */
  async remember(uri: vscode.Uri, used: EvaluateOptions, job: JobName = 'evaluate'): Promise<void> {
    // The names of untitled documents are reused for other data.
    if (uri.scheme === 'untitled') return;
    const taken = optionsOf('evaluate').filter((name) => runOptions[name].jobs.includes(job));
    const options = { ...this.recall(uri), ...Object.fromEntries(taken.map((name) => [name, used[name]])) };
    const others = this.entries().filter(([key]) => key !== uri.toString());
    await this.state.update(KEY, [[uri.toString(), options], ...others].slice(0, MOST_FILES));
  }

  private entries(): [string, unknown][] {
    return this.state.get(KEY, []);
  }
}

/** The methods of the user's settings, if they name any. */
export function configuredMethods(uri: vscode.Uri): string[] | undefined {
  const methods = vscode.workspace.getConfiguration('evenkeel', uri).get<string[]>('methods');
  return methods?.length ? [...methods] : undefined;
}
