import type * as vscode from 'vscode';
import type { Inspection } from '../../jobs/inspect';
import type { EvaluateOptions } from '../../protocol/run-options';
import { sourceOf } from '../source';
import { runJob } from '../thread/run-job';
import { beforeQuestion } from '../ui/progress';
import { nameOf } from '../ui/text';
import { readOptionsOf } from './plain-settings';

/** What a file holds when it is read with the given options. */
export type Inspector = (options: EvaluateOptions) => Promise<Inspection>;

/** Looks at the file again only when the way of reading it changes. */
export function inspectorOf(uri: vscode.Uri): Inspector {
  const known = new Map<string, Inspection>();
  return async (given) => {
    const options = readOptionsOf(given);
    const key = JSON.stringify(options);
    let table = known.get(key);
    if (!table) {
      const source = await sourceOf(uri);
      table = await beforeQuestion(`Reading ${nameOf(uri)}`, (watcher) =>
        runJob('inspect', { source, options }, watcher),
      );
      known.set(key, table);
    }
    return table;
  };
}

/** A file that a command has had a first look at, with the options to start from. */
export interface Opened {
  readonly uri: vscode.Uri;
  readonly table: Inspection;
  readonly inspect: Inspector;
  readonly options: EvaluateOptions;
}
