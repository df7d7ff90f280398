// For a front end that asks before it scores: whether a table is a model's own, and honest scores in that case.
import * as v from 'valibot';
import { openSource, type Source } from '../../io/formats';
import { loadModel } from '../../io/model/model-file';
import { checkDestination } from '../../io/save';
import { evaluateOptionsSchema, readOptionsSchema, type ReadOptions } from '../../protocol/run-options';
import type { JobControl } from '../control';
import { evaluate } from '../evaluate';
import { savingOf } from '../options';
import { isTrainingTable, type PredictJobOptions } from '../predict';

export interface Foresight {
  readonly isTrainingTable: boolean;
  readonly classCount: number;
  readonly threshold: number;
}

export async function foresee(path: string, input: Source, options: ReadOptions & JobControl): Promise<Foresight> {
  const model = await loadModel(path);
  const source = await openSource(input, options, { signal: options.signal, usualEncoding: model.source.encoding });
  return {
    isTrainingTable: await isTrainingTable(model, source),
    classCount: model.classes.length,
    threshold: model.classifiers[0].threshold,
  };
}

/**
 * Runs `evaluate --scores` with the method and the options that the model was trained with.
 * @returns The reasons to trust the scores less.
 */
export async function scoreOutOfFold(
  path: string,
  input: Source,
  given: PredictJobOptions & { out: string },
): Promise<string[]> {
  const { out, force, top, valueColumn, reasons, threads, signal, onProgress } = given;
  await checkDestination(out, savingOf(given, path));
  const { options, method } = await loadModel(path);
  const trained = { ...v.parse(readOptionsSchema, given), ...v.parse(evaluateOptionsSchema, options) };
  const list = { methods: [method.id], top, valueColumn, reasons, scores: out, force };
  const { warnings } = await evaluate(input, { ...trained, ...list, threads, signal, onProgress });
  return warnings;
}
