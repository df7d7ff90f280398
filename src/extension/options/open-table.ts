import type * as vscode from 'vscode';
import { errorOf } from '../../diagnostics/diagnostic';
import type { Inspection } from '../../jobs/inspect';
import { nonEmpty } from '../../protocol/option-changes';
import type { EvaluateOptions } from '../../protocol/run-options';
import type { App } from '../app';
import { changing, withRemedies } from './remedies';
import { inspectorOf, type Opened } from './table';
import { targetSetting } from './target';

/**
 * The first step of every command that learns from a file.
 * @param retry Starts the command again, after the user has changed an option that a message offered.
 */
export async function openTable(
  app: App,
  uri: vscode.Uri,
  retry: () => unknown,
  given = app.memory.recall(uri),
): Promise<Opened> {
  const inspect = inspectorOf(uri);
  const attempted = { app, uri, options: given, retry };
  const table = await withRemedies(attempted, () => inspect(given));
  const options = withKnownColumns(given, table);
  const { noTarget } = table;
  // Where the likeliest column cannot be the target, Enter must not accept some other column in its place.
  if (options.target === undefined && noTarget !== undefined) {
    const remedy = { 'Choose a Column…': changing(targetSetting(inspect), attempted) };
    await withRemedies(
      attempted,
      () => Promise.reject(errorOf(noTarget)),
      () => remedy,
    );
  }
  return { uri, table, inspect, options };
}

function withKnownColumns(options: EvaluateOptions, { columns }: Inspection): EvaluateOptions {
  const names = new Set(columns.map(({ name }) => name));
  const kept = { ...options };
  for (const list of ['include', 'exclude', 'categorical'] as const) {
    kept[list] = nonEmpty(options[list]?.filter((name) => names.has(name)) ?? []);
  }
  // A column to split by stays: to drop it unasked could flatter the figures, so the job names it instead.
  return names.has(options.target ?? '') ? kept : { ...kept, target: undefined, positive: undefined };
}
