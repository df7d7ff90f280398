import { readdir, stat } from 'node:fs/promises';
import { basename, extname, join, resolve } from 'node:path';
import * as v from 'valibot';
import { InputError, messageOf } from '../diagnostics/errors';
import type { Study } from '../protocol/report/report';
import type { EvaluateOptions } from '../protocol/run-options';
import { phase } from './control';
import { evaluateOn } from './evaluate';
import { checkEvaluateOptions } from './evaluation/options';
import type { Progress } from './job';
import type { Given } from './options';
import { withPool } from './pool';
import { openWhole } from './source';

const TABLE_EXTENSIONS = ['.csv', '.tsv', '.data', '.dat', '.arff'];

export type StudyJobOptions = Given<EvaluateOptions> & {
  /** Called at the start and after each data set, with the study so far. */
  readonly onStudy?: (partial: Study) => void;
};

/** Evaluates the same methods on many tables, or folders of them. A table that fails is listed with its reason. */
export async function study(paths: readonly string[], { onStudy, ...given }: StudyJobOptions = {}): Promise<Study> {
  const options = checkEvaluateOptions(given);
  const files = await dataFiles(paths);
  let current: Study = {
    format: 'evenkeel-study',
    version: 1,
    createdAt: new Date().toISOString(),
    status: 'running',
    options,
    sets: files.map((path) => ({ name: shortName(path, files), path })),
  };
  onStudy?.(current);
  return withPool(given, async (runners) => {
    for (const [index, set] of current.sets.entries()) {
      const { onProgress } = phase(given, index / files.length, (index + 1) / files.length);
      const named = ({ fraction, message }: Progress) => onProgress?.({ fraction, message: `${set.name}: ${message}` });
      const outcome = await openWhole(set.path, options, given)
        .then((input) => evaluateOn(runners, input, options, { ...given, onProgress: named }))
        .then((report) => ({ report }))
        .catch((error: unknown) => ({ error: messageOf(error) }));
      given.signal?.throwIfAborted();
      current = { ...current, sets: current.sets.with(index, { ...set, ...outcome }) };
      onStudy?.(current);
    }
    return { ...current, status: 'complete' };
  });
}

/** Absolute paths, each once. A folder stands for the tables directly in it, by name. */
export async function dataFiles(paths: readonly string[]): Promise<string[]> {
  if (!v.is(v.array(v.string()), paths)) throw new InputError('Give the tables to study as an array of paths.');
  const found = await Promise.all(
    paths.map(async (path) => {
      if (!(await stat(path).catch(() => undefined))?.isDirectory()) return [resolve(path)];
      const entries = await readdir(path, { withFileTypes: true }).catch((error: unknown) => {
        throw new InputError(`Cannot read the folder ${path}: ${messageOf(error)}`);
      });
      return entries
        .filter((entry) => !entry.isDirectory() && !entry.name.startsWith('.'))
        .filter(({ name }) => TABLE_EXTENSIONS.includes(extname(name).toLowerCase()))
        .map(({ name }) => resolve(path, name))
        .sort();
    }),
  );
  const files = [...new Set(found.flat())];
  if (files.length > 0) return files;
  throw new InputError(
    `There are no tables to study. Name files, or a folder that holds ${TABLE_EXTENSIONS.join(', ')} files.`,
  );
}

/** The shortest of a file's stem, its name, and its name with its folder, that no other file has. */
function shortName(path: string, all: readonly string[]): string {
  const forms = [
    (file: string) => basename(file, extname(file)),
    (file: string) => basename(file),
    (file: string) => join(basename(resolve(file, '..')), basename(file)),
  ];
  const unique = forms.find((form) => all.every((other) => other === path || form(other) !== form(path)));
  return unique?.(path) ?? path;
}
