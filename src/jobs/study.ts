// `study`: evaluates the same methods on many tables.
import { readdir, stat } from 'node:fs/promises';
import { basename, extname, join, resolve } from 'node:path';
import * as v from 'valibot';
import { diagnosticOf, InputError, messageOf } from '../diagnostics/diagnostic';
import type { OptionNamer } from '../diagnostics/params';
import { AS_IN_THE_KDE_PAPER, kdeEnsemble } from '../engine/methods/kde-ensemble';
import { stepIdsOf } from '../engine/methods/pipeline';
import { tableExtensions } from '../io/formats';
import { isStudyCsv } from '../io/report/report-file';
import type { Study } from '../protocol/report/report';
import type { EvaluateOptions } from '../protocol/run-options';
import { asInThePapers } from '../protocol/split-options';
import { withExecutor } from '../runtime/pool';
import { phase, type Progress } from './control';
import { evaluateOn } from './evaluate';
import { openWhole } from './loading/load';
import { checkEvaluateOptions, type Given, type RunOptions } from './options';

const TABLE_EXTENSIONS = tableExtensions.map((end) => `.${end}`);

export type StudyJobOptions = Given<EvaluateOptions> & {
  /** Called at the start and after each data set, with the study so far. */
  readonly onStudy?: (partial: Study) => void;
  /** Names options in the error message that is saved for a failed table. By default the library's names are used. */
  readonly optionName?: OptionNamer;
};

/** Evaluates the same methods on many tables, or folders of them. A table that fails is listed with its reason. */
export async function study(
  paths: readonly string[],
  { onStudy, optionName, ...given }: StudyJobOptions = {},
): Promise<Study> {
  const options = withWholeBags(asInThePapers(checkEvaluateOptions(given)));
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
  return withExecutor(given, async (executor) => {
    for (const [index, set] of current.sets.entries()) {
      const { onProgress } = phase(given, index / files.length, (index + 1) / files.length);
      const named = ({ fraction, message }: Progress) => onProgress?.({ fraction, message: `${set.name}: ${message}` });
      const outcome = await openWhole(set.path, options, given)
        .then((input) => evaluateOn(executor, input, options, { ...given, onProgress: named }))
        .then((report) => ({ report }))
        .catch((error: unknown) => ({ error: messageOf(error, optionName), diagnostics: [diagnosticOf(error)] }));
      given.signal?.throwIfAborted();
      current = { ...current, sets: current.sets.with(index, { ...set, ...outcome }) };
      onStudy?.(current);
    }
    return { ...current, status: 'complete' };
  });
}

/** A study compares methods as they were published. */
function withWholeBags(options: RunOptions): RunOptions {
  const { id } = kdeEnsemble;
  if (!stepIdsOf(options.methods).includes(id)) return options;
  return { ...options, set: { ...options.set, [id]: { ...AS_IN_THE_KDE_PAPER, ...options.set?.[id] } } };
}

/**
 * Returns absolute paths without repeats. A folder is replaced by the tables directly in it, sorted by name, except
 * those that an earlier study exported.
 */
export async function dataFiles(paths: readonly string[]): Promise<string[]> {
  if (!v.is(v.array(v.string()), paths)) throw new InputError('bad-study-paths');
  const found = await Promise.all(
    paths.map(async (path) => {
      if (!(await stat(path).catch(() => undefined))?.isDirectory()) return [resolve(path)];
      const entries = await readdir(path, { withFileTypes: true }).catch((error: unknown) => {
        throw new InputError('folder-unreadable', { file: path, detail: messageOf(error) });
      });
      const tables = entries
        .filter((entry) => !entry.isDirectory() && !entry.name.startsWith('.'))
        .filter(({ name }) => TABLE_EXTENSIONS.includes(extname(name).toLowerCase()))
        .map(({ name }) => resolve(path, name))
        .sort();
      const isExport = await Promise.all(tables.map(isStudyCsv));
      return tables.filter((_, i) => !isExport[i]);
    }),
  );
  const files = [...new Set(found.flat())];
  if (files.length > 0) return files;
  throw new InputError('no-tables', { names: TABLE_EXTENSIONS });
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
