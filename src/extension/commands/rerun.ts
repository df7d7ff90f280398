import * as vscode from 'vscode';
import type { EvaluateOptions } from '../../protocol/run-options';
import type { App } from '../app';
import { findData, locateData } from '../runs/locate-data';
import type { Summary } from '../thread/snapshot';
import type { Address } from '../thread/stored';
import { evaluateWithOptions, runEvaluation } from './evaluate';
import { runStudy, studyWithOptions } from './study';

/** Makes a new run and keeps the old one, so that the two can be compared. */
export async function rerun(app: App, address: Address, options?: EvaluateOptions): Promise<string> {
  const summary = await app.runs.summaryOf(address);
  if (summary.kind === 'study') return runStudy(app, await setsOf(summary, address), options ?? summary.options);
  return runEvaluation(app, await locateData(summary.sources[0], address.file), options ?? summary.options);
}

export async function changeOptions(app: App, address: Address): Promise<string> {
  const summary = await app.runs.summaryOf(address);
  if (summary.kind === 'study') return studyWithOptions(app, await setsOf(summary, address), summary.options);
  return evaluateWithOptions(app, await locateData(summary.sources[0], address.file), summary.options);
}

/** A set that is not found keeps its old path, so that the study lists it with the reason. */
function setsOf({ sources }: Summary, { file }: Address): Promise<vscode.Uri[]> {
  return Promise.all(sources.map(async (set) => vscode.Uri.file((await findData(set, file)) ?? set.path ?? set.name)));
}
