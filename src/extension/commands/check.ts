import type * as vscode from 'vscode';
import { diagnosticOf, note } from '../../diagnostics/diagnostic';
import type { ReadOptions } from '../../protocol/run-options';
import type { App } from '../app';
import { chooseDataFile, pickDataFile } from '../data-file';
import { runJob } from '../engine-process/run-job';
import type { Summary } from '../engine-process/snapshot';
import type { Address } from '../engine-process/stored';
import { checkedModel, modelAt, pickModel } from '../model-file';
import { readOptionsOf } from '../options/menu';
import { withRemedies } from '../options/remedies';
import { locateFile } from '../recorded-files';
import { openReport } from '../report-editor/tabs';
import { sourceOf } from '../source';
import { nameOf } from '../ui/files';
import { withNotification } from '../ui/notify';

/**
 * @param clicked A table or a model file. The user is asked for the other.
 * @returns The saved check.
 */
export async function check(app: App, clicked: unknown): Promise<string> {
  const givenModel = await modelAt(clicked);
  if (givenModel) {
    const model = await checkedModel(givenModel);
    return checkAndOpen(app, model, await pickDataFile(`Which new rows is ${nameOf(givenModel)} checked on?`));
  }
  const uri = await chooseDataFile(clicked, 'Check Model on New Data');
  return checkAndOpen(app, await checkedModel(await pickModel(`Which model is checked on ${nameOf(uri)}?`)), uri);
}

/** Checks the same model on the same file, as both are now. The earlier check is kept. */
export async function checkAgain(app: App, { file }: Address, { model, sources, options }: Summary): Promise<string> {
  const risk = note('check-will-differ');
  const { fsPath } = await locateFile(model!, file, risk);
  return checkAndOpen(app, fsPath, await locateFile(sources[0], file, risk), readOptionsOf(options));
}

async function checkAndOpen(
  app: App,
  model: string,
  uri: vscode.Uri,
  options = readOptionsOf(app.memory.recall(uri)),
): Promise<string> {
  const { folder } = app.runs;
  await folder.create();
  const input = { model, source: await sourceOf(uri), options, out: folder.newFile(uri) };
  const run = (past?: string): Promise<Summary> =>
    withNotification(`Checking on ${nameOf(uri)}`, (watcher) => runJob('check', { ...input, past }, watcher)).catch(
      async (error: unknown) => {
        if (past !== undefined || !['past-needed', 'past-labels-needed'].includes(diagnosticOf(error).code))
          throw error;
        return run((await pickDataFile('This model looks back. Which file holds the earlier rows?')).fsPath);
      },
    );
  const retry = (changed: ReadOptions) => checkAndOpen(app, model, uri, changed);
  await openReport({ file: input.out }, await withRemedies({ uri, options, retry }, run));
  return input.out;
}
