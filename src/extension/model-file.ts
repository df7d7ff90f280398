// Finding the model that a command is to work on.
import * as vscode from 'vscode';
import { runJob } from './engine-process/run-job';
import { chooseWorkspaceFile, fileIn, findInWorkspace, nameOf } from './ui/files';
import { beforeQuestion } from './ui/notify';

export const MODEL_SUFFIX = '.evenkeel-model.json';

/** The file that was clicked, or else the one being edited, if that is a model. */
export async function modelAt(clicked: unknown): Promise<vscode.Uri | undefined> {
  const given = clicked instanceof vscode.Uri ? clicked : fileIn(vscode.window.tabGroups.activeTabGroup.activeTab);
  return (await modelsAmong(given ? [given] : [])).at(0);
}

export async function pickModel(title: string): Promise<vscode.Uri> {
  // The usual name is searched for on its own, because a workspace can have more JSON files than one search lists.
  const [named, others] = await Promise.all([`**/*${MODEL_SUFFIX}`, '**/*.json'].map(findInWorkspace));
  const models = await modelsAmong([...named, ...others.filter(({ path }) => !path.endsWith(MODEL_SUFFIX))]);
  return chooseWorkspaceFile(title, models, { Models: ['json'] });
}

/** A model is known by its content. One that is too damaged for that is still known by its usual name. */
async function modelsAmong(files: vscode.Uri[]): Promise<vscode.Uri[]> {
  const isModel = await runJob('areModels', { paths: files.map(({ fsPath }) => fsPath) });
  return files.filter(({ path }, i) => isModel[i] || path.endsWith(MODEL_SUFFIX));
}

/** The path of a model, once it is known to be usable. */
export async function checkedModel(uri: vscode.Uri): Promise<string> {
  await beforeQuestion(`Reading ${nameOf(uri)}`, (watcher) => runJob('checkModel', { model: uri.fsPath }, watcher));
  return uri.fsPath;
}
