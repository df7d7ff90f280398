import { resolve } from 'node:path';
import { InputError } from '../../diagnostics/errors';
import { defaultMethodIds, recipeFor } from '../../engine/methods/registry';
import { evaluateOptionsSchema, type EvaluateOptions } from '../../protocol/run-options';
import { checkJobOptions, checkSettingsApply, DEFAULT_SEED, type Given } from '../options';
import { DEFAULT_FOLDS } from './schemes';

const MOST_SPLITS = 1000;

const WAYS_TO_SPLIT = {
  folds: 'a number of folds',
  holdout: 'a hold-out share',
  test: 'a test table',
  foldColumn: 'a fold column',
  groupColumn: 'a group column',
  timeColumn: 'a time column',
};
const CONFLICTS = [
  ['folds', 'holdout'],
  ['folds', 'test'],
  ['holdout', 'test'],
  ['holdout', 'foldColumn'],
  ['test', 'foldColumn'],
  ['test', 'timeColumn'],
  ['foldColumn', 'timeColumn'],
  ['groupColumn', 'timeColumn'],
] as const;

export type RunOptions = EvaluateOptions & { methods: string[]; seed: number };

/** Refuses, before any file is read, all that is wrong whatever the data. Fills in the methods and the seed. */
export function checkEvaluateOptions(given: Given<EvaluateOptions>): RunOptions {
  const options = checkJobOptions(evaluateOptionsSchema, given);
  const conflict = CONFLICTS.find((pair) => pair.every((name) => options[name] !== undefined));
  if (conflict) {
    const [first, second] = conflict.map((name) => WAYS_TO_SPLIT[name]);
    throw new InputError(`The rows cannot be split by both ${first} and ${second}. Leave one of them out.`);
  }
  if ((options.folds ?? DEFAULT_FOLDS) * (options.repeats ?? 1) > MOST_SPLITS) {
    throw new InputError(`Folds × repeats may be ${MOST_SPLITS} at most. Ask for fewer.`);
  }
  const methods = [...new Set(options.methods ?? defaultMethodIds)];
  if (methods.length === 0) throw new InputError('The list of methods is empty. Name one, or leave the list out.');
  for (const id of methods) recipeFor(id, options.set);
  checkSettingsApply(given.set, methods);
  const test = options.test === undefined ? {} : { test: resolve(options.test) };
  return { ...options, ...test, methods, seed: options.seed ?? DEFAULT_SEED };
}
