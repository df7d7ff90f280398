// Inspecting a data file before a command asks its questions.
import * as vscode from 'vscode';
import { errorOf } from '../../diagnostics/diagnostic';
import { countOf } from '../../diagnostics/wording';
import type { Inspection } from '../../jobs/inspect';
import { nonEmpty } from '../../protocol/option-changes';
import type { EvaluateOptions, ReadOptions } from '../../protocol/run-options';
import type { App } from '../app';
import { runJob } from '../engine-process/run-job';
import { sourceOf } from '../source';
import { pickOne } from '../ui/ask';
import { nameOf } from '../ui/files';
import { beforeQuestion } from '../ui/notify';
import { targetSetting } from './columns';
import { readOptionsOf } from './menu';
import { changing, withRemedies } from './remedies';

/** Inspects a file as it is read with the given options. */
export type Inspector = (options: EvaluateOptions) => Promise<Inspection>;

/** A file that a command has inspected, with the options to start from. */
export interface Opened {
  readonly uri: vscode.Uri;
  readonly table: Inspection;
  readonly inspect: Inspector;
  readonly options: EvaluateOptions;
}

/**
 * The first step of every command that learns from a file.
 * @param retry Starts the command again, after the user has changed an option that a message offered.
 */
export async function openTable(
  app: App,
  uri: vscode.Uri,
  retry: (options: EvaluateOptions) => unknown,
  given = app.memory.recall(uri),
): Promise<Opened> {
  const inspect = inspectorOf(uri);

  const read = {
    ...given,
    ...(await readingChoices(uri, await withRemedies({ uri, options: given, retry }, () => inspect(given)), given)),
  };
  const attempted = { uri, options: read, retry };
  const table = await withRemedies(attempted, () => inspect(read));
  const options = withKnownColumns(read, table);
  const { noTarget } = table;
  // If the likeliest column cannot be the target, say why. Otherwise Enter would silently accept some other column.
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

/** Asks which of several sheets to read, and prefers the editor's encoding to a guess. */
async function readingChoices(
  uri: vscode.Uri,
  { sheets = [], reading }: Inspection,
  given: ReadOptions,
): Promise<ReadOptions> {
  if (sheets.length > 1) {
    const choices = sheets
      .toSorted((a, b) => Number(b.name === reading?.sheet) - Number(a.name === reading?.sheet))
      .map(({ name, rows, columns }) => ({
        value: name,
        label: name,
        description: `${countOf(rows, 'row')} × ${countOf(columns, 'column')}`,
      }));
    return { sheet: await pickOne('Which sheet holds the table?', choices) };
  }
  const encoding = vscode.workspace.getConfiguration('files', uri).get('encoding', 'utf8');
  return reading?.encodingGuessed && given.encoding === undefined && !encoding.startsWith('utf') ? { encoding } : {};
}

/** Makes an `Inspector` that caches its results, so the file is read again only when the read options change. */
function inspectorOf(uri: vscode.Uri): Inspector {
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

function withKnownColumns(options: EvaluateOptions, { columns }: Inspection): EvaluateOptions {
  const names = new Set(columns.map(({ name }) => name));
  const kept = { ...options };
  for (const list of ['include', 'exclude', 'categorical', 'scoreColumn'] as const) {
    kept[list] = nonEmpty(options[list]?.filter((name) => names.has(name)) ?? []);
  }
  // An unknown split column is kept so that the job reports it. Dropping it silently could inflate the scores.
  return names.has(options.target ?? '') ? kept : { ...kept, target: undefined, positive: undefined };
}
