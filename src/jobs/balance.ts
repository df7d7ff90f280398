// `balance`: writes a copy of a table with its classes balanced.
import * as v from 'valibot';
import { firstOfEachCode, InputError, note, word, type Diagnostic } from '../diagnostics/diagnostic';
import { nameFinder } from '../engine/dataset/names';
import { configure } from '../engine/hyperparameters';
import { sum } from '../engine/math/statistics';
import { samplerNamed } from '../engine/sampling/registry';
import { checkSink, fileSink, type Source } from '../io/formats';
import { objectSink } from '../io/memory';
import type { OutputRows, TableSink } from '../io/table-sink';
import type { Row, TableSource } from '../io/table-source';
import { balanceOptionsSchema, defaultOf, type BalanceOptions } from '../protocol/run-options';
import { withExecutor } from '../runtime/pool';
import { balancedRows } from './balancing/copy';
import { planBalancing, type Balancing } from './balancing/plan';
import { phase, sizedFor, type JobControl } from './control';
import { loadDataset, openWhole } from './loading/load';
import { checkJobOptions, checkSettingsApply, outputSchema, savingOf, type OutputOptions } from './options';

export type BalanceJobOptions = BalanceOptions & OutputOptions & JobControl;
export type BalancedRow = Row & { readonly synthetic: boolean; readonly source_row: number };

export interface BalanceSummary {
  readonly target: string;
  /** Each class's rows in the input and in the copy. */
  readonly classes: Balancing['classes'];
  readonly rowCount: number;
  /** What the user should be told. `notes` has it in words. */
  readonly diagnostics: Diagnostic[];
  readonly notes: string[];
}

const MARKS = [
  { name: 'synthetic', type: 'boolean' },
  { name: 'source_row', type: 'integer' },
] as const;
const READING_SHARE = 0.3;

const jobSchema = v.object({ ...balanceOptionsSchema.entries, ...outputSchema.entries });

/** A balanced copy of a table, with `synthetic` and `source_row`: written to the file `out`, or else returned as `rows`. */
export function balance(input: Source, options: BalanceJobOptions & { out: string }): Promise<BalanceSummary>;
export function balance(input: Source, options?: BalanceJobOptions): Promise<BalanceSummary & { rows: BalancedRow[] }>;
export async function balance(
  input: Source,
  given: BalanceJobOptions = {},
): Promise<BalanceSummary & { rows?: BalancedRow[] }> {
  const { out, ratio = defaultOf('ratio'), seed = defaultOf('seed'), ...options } = checkJobOptions(jobSchema, given);
  const sampler = samplerNamed(options.sampler ?? defaultOf('sampler'));
  checkSettingsApply(given.set, [sampler.id]);
  const request = { sampler: configure(sampler, options.set?.[sampler.id]), ratio, seed };
  const saving = savingOf(given, input);
  if (out) await checkSink(out, saving);
  const source = await openWhole(input, options, given);
  const renamed = makeWayForMarks(source);

  const { loaded, balancing } = await withExecutor(sizedFor(source, given), async (executor) => {
    const loaded = await loadDataset(
      source,
      { ...options, columnsOnly: true },
      executor,
      phase(given, 0, READING_SHARE),
    );
    return { loaded, balancing: await planBalancing(loaded, request, executor) };
  });
  const { classes } = balancing;
  const {
    rowsLeftOut,
    summary: { target },
  } = loaded;
  const rowCount = sum(classes.map(({ after }) => after)) + sum(rowsLeftOut.map(({ rows }) => rows));
  const diagnostics = [
    ...loaded.readingNotes,
    ...rowsLeftOut.map(({ rows, reason }) => note('rows-copied-unbalanced', { rows, cause: reason })),
    ...(classes.every(({ before, after }) => before === after) ? [note('ratio-already-met')] : []),
    ...[...renamed].map(([column, name]) => note('mark-renamed', { column, name })),
    ...firstOfEachCode(balancing.notes),
  ];

  const { signal, onProgress } = phase(given, READING_SHARE, 1);
  async function* withProgress(): AsyncGenerator<OutputRows> {
    let written = 0;
    for await (const part of balancedRows(source, loaded, balancing)) {
      signal?.throwIfAborted();
      written += part.rows.length;
      onProgress?.({ fraction: written / rowCount, message: 'Writing rows' });
      yield part;
    }
  }
  const schema = { source, renamed, added: MARKS, keepsAllRows: balancing.removed.length === 0 };
  const sink: TableSink & { rows?: Row[] } = out ? fileSink(out, schema, saving) : objectSink(schema);
  diagnostics.push(...(await sink.write(withProgress())));
  return {
    target,
    classes,
    rowCount,
    diagnostics,
    notes: diagnostics.map(word),
    ...(sink.rows && { rows: sink.rows as BalancedRow[] }),
  };
}

/**
 * Renames an input column called `synthetic` or `source_row`, because evaluation recognises a balanced copy by those
 * names.
 */
function makeWayForMarks({ name: file, columns }: TableSource): Map<string, string> {
  const names = columns.map(({ name }) => name);
  const find = nameFinder(names);
  const clashes = MARKS.map(({ name }) => find(name)).filter((position) => position >= 0);
  if (clashes.length === MARKS.length) throw new InputError('already-balanced', { file });
  const unused = (name: string): string => (find(name) < 0 ? name : unused(`${name}_input`));
  return new Map(clashes.map((position) => [names[position], unused(names[position])]));
}
