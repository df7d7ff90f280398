// What a report's page can ask of its run's kept scores: the gain, the subgroups, the list and the scores file.
import { basename } from 'node:path';
import * as vscode from 'vscode';
import { InputError, note } from '../../diagnostics/diagnostic';
import type { ListPage, Requests } from '../../protocol/page';
import type { LaterOptions } from '../../protocol/report/gain';
import type { App } from '../app';
import { copyName } from '../data-file';
import type { KeptRun } from '../engine-process/acting';
import type { JobWatcher } from '../engine-process/engine';
import { runJob } from '../engine-process/run-job';
import type { RecordedFile } from '../engine-process/snapshot';
import type { Address } from '../engine-process/stored';
import { changedAmong, findAll, locateFile } from '../recorded-files';
import { scoresFileOf } from '../runs/run-folder';
import { sourceOf } from '../source';
import { chooseDestination } from '../ui/files';
import { inform, withNotification } from '../ui/notify';
import { openAction } from '../ui/open';

/** Where the user has found files that had moved, by their hash. */
const located = new Map<string | undefined, vscode.Uri>();
/** These jobs take turns, so that each finds the table and the models that the one before it loaded. */
let turn: Promise<unknown> = Promise.resolve();

function inTurn<T>(title: string, job: (watcher: JobWatcher) => Promise<T>): Promise<T> {
  const result = turn.then(() => withNotification(title, job));
  turn = result.catch(() => {});
  return result;
}

/**
 * Finds a run's files. The jobs refuse one whose hash has changed.
 * @param mayAsk It is false for a request that the page makes by itself, which must not open a dialog.
 */
async function keptRunAt(
  { runs }: App,
  { file }: Address,
  mayAsk: boolean,
): Promise<{ run: KeptRun; tested: vscode.Uri }> {
  if (!runs.folder.keepsScoresOf(file)) throw new InputError('scores-not-kept');
  const { sources, test } = await runs.summaryOf({ file });
  async function find(recorded: RecordedFile): Promise<vscode.Uri> {
    const [found = located.get(recorded.sha256)] = await findAll([recorded], file);
    if (found) return found;
    if (!mayAsk) throw new InputError('list-needs-file', { file: recorded.name });
    const chosen = await locateFile(recorded, file, note('list-needs-same-rows'));
    if ((await changedAmong([recorded], [chosen])).length === 0) located.set(recorded.sha256, chosen);
    return chosen;
  }
  const table = await find(sources[0]);
  const testFile = test && (await find(test));
  const run = { file, scores: scoresFileOf(file), source: await sourceOf(table), test: testFile?.fsPath };
  return { run, tested: testFile ?? table };
}

export async function recordChoice(app: App, address: Address, choice: LaterOptions): Promise<void> {
  const { run } = await keptRunAt(app, address, true);
  await inTurn('Working from the run’s scores', (watcher) => runJob('choose', { run, choice }, watcher));
}

export async function readList(app: App, address: Address, request: Requests['list']): Promise<ListPage> {
  const { run } = await keptRunAt(app, address, false);
  return inTurn('Making the list', (watcher) => runJob('listPage', { run, ...request }, watcher));
}

export async function saveScores(app: App, address: Address, { listOf }: Requests['saveScores']): Promise<void> {
  const { run, tested } = await keptRunAt(app, address, true);
  const what = listOf === undefined ? 'scores' : 'list';
  const out = await chooseDestination(
    `Save the ${what} as .csv, .tsv, .xlsx or .parquet`,
    tested,
    copyName(tested, what),
  );
  const notes = await inTurn(`Saving ${basename(out)}`, (watcher) =>
    runJob('saveScores', { run, listOf, out }, watcher),
  );
  inform([`Saved ${basename(out)}.`, ...notes].join(' '), openAction(out));
}
