import * as v from 'valibot';
import { InputError } from '../diagnostics/errors';
import { counted, nameFinder, quote } from '../engine/dataset/names';
import { checkOptions } from '../engine/hyperparameters';
import { sum } from '../engine/math/statistics';
import { samplerNamed } from '../engine/sampling/registry';
import type { Input } from '../io/input/input';
import { csvStyleOf } from '../io/output/csv-file';
import { checkDestination, saveFile } from '../io/save';
import { balanceOptionsSchema, type BalanceOptions } from '../protocol/run-options';
import { copyAsCsv } from './balancing/as-csv';
import { copyAsObjects, type BalancedRow } from './balancing/as-objects';
import { MARKS } from './balancing/copy';
import { planBalancing, type Balancing } from './balancing/plan';
import { phase, sizedFor } from './control';
import type { JobControl, Source } from './job';
import { loadInput } from './load';
import { checkJobOptions, checkSettingsApply, DEFAULT_SEED } from './options';
import { outputSchema, savingOf, type OutputOptions } from './output';
import { withPool } from './pool';
import { openWhole } from './source';

export type BalanceJobOptions = BalanceOptions & OutputOptions & JobControl;
export type { BalancedRow };

export interface BalanceSummary {
  readonly target: string;
  /** Each class's rows in the input and in the copy. */
  readonly classes: Balancing['classes'];
  readonly rowCount: number;
  readonly notes: string[];
}

export const DEFAULT_SAMPLER = 'kde';
const READING_SHARE = 0.3;

const jobSchema = v.object({ ...balanceOptionsSchema.entries, ...outputSchema.entries });

/** A balanced copy of a table, with `synthetic` and `source_row`: written to the file `out`, or else returned as `rows`. */
export function balance(source: Source, options: BalanceJobOptions & { out: string }): Promise<BalanceSummary>;
export function balance(source: Source, options?: BalanceJobOptions): Promise<BalanceSummary & { rows: BalancedRow[] }>;
export async function balance(
  source: Source,
  given: BalanceJobOptions = {},
): Promise<BalanceSummary & { rows?: BalancedRow[] }> {
  const { out, ratio = 1, seed = DEFAULT_SEED, ...options } = checkJobOptions(jobSchema, given);
  const sampler = samplerNamed(options.sampler ?? DEFAULT_SAMPLER);
  checkSettingsApply(given.set, [sampler.id]);
  const request = {
    sampler,
    options: checkOptions(sampler.id, sampler.options, options.set?.[sampler.id] ?? {}),
    ratio,
    seed,
  };
  const saving = savingOf(given, source);
  if (out) await checkDestination(out, saving);
  const input = await openWhole(source, options, given);
  const renamed = makeWayForMarks(input);

  const { prepared, balancing } = await withPool(sizedFor(input, given), async (runners) => {
    const reading = phase(given, 0, READING_SHARE);
    const prepared = await loadInput(input, { ...options, columnsOnly: true }, runners(0), reading);
    return { prepared, balancing: await planBalancing(prepared, request, runners(0)) };
  });
  const { classes } = balancing;
  const { target, rowsLeftOut } = prepared.summary;
  const rowCount = sum(classes.map(({ after }) => after)) + sum(rowsLeftOut.map(({ rows }) => rows));
  const notes = [
    ...rowsLeftOut.map(({ rows, reason }) => `Copied ${counted(rows, 'row')} without balancing. ${reason}`),
    ...(classes.every(({ before, after }) => before === after) ? ['The classes already meet the ratio.'] : []),
    ...[...renamed].map(([name, to]) => `The input's own column ${quote(name)} is ${quote(to)} in the copy.`),
    ...new Set(balancing.notes),
  ];

  const { signal, onProgress } = phase(given, READING_SHARE, 1);
  let written = 0;
  const onRows = (count: number): void => {
    signal?.throwIfAborted();
    written += count;
    onProgress?.({ fraction: written / rowCount, message: 'Writing rows' });
  };
  const copy = { input, prepared, balancing, renamed, onRows };
  const summary = { target, classes, rowCount, notes };
  if (!out) return { ...summary, rows: await copyAsObjects(copy, source) };
  await saveFile(out, copyAsCsv(copy, csvStyleOf(input)), saving);
  return summary;
}

/** An evaluation knows a balanced copy by the names of its marks, so a column with one of those names gives way. */
function makeWayForMarks({ name: file, headings }: Input): Map<string, string> {
  const names = headings.map(({ name }) => name);
  const find = nameFinder(names);
  const clashes = MARKS.map(find).filter((position) => position >= 0);
  if (clashes.length === MARKS.length) {
    throw new InputError(
      `${file} is already a balanced copy, with "synthetic" and "source_row". Balance the original.`,
    );
  }
  const unused = (name: string): string => (find(name) < 0 ? name : unused(`${name}_input`));
  return new Map(clashes.map((position) => [names[position], unused(names[position])]));
}
