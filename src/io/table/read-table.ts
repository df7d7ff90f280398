import { setImmediate as nextTurn } from 'node:timers/promises';
import { InputError } from '../../diagnostics/errors';
import { nameFinder } from '../../engine/dataset/names';
import type { ColumnFormat, Table, TableColumn } from '../../engine/dataset/table';
import { runHere, type Runner } from '../../engine/executor';
import { doubtAbout, readsAlike, settleFormats, typeOf } from '../cells/spelling';
import { filledIn, type FormCounts } from '../cells/tally';
import type { Input } from '../input/input';
import { countLineEnds } from '../input/layout';
import { rowLimit, tooManyRows } from '../input/limits';
import { TableBuilder } from './builder';
import { sampleFormCounts, scanChunk, type ScannedBatch } from './scan';

interface TableRequest {
  readonly run: Runner;
  /** Columns to read as text, whatever they hold. */
  readonly asText?: readonly string[];
  /** Stop after about this many rows. */
  readonly rowsWanted?: number;
  readonly signal?: AbortSignal;
  readonly onProgress?: (fraction: number) => void;
}

/** Less than this is read sooner than a worker starts. */
const CELLS_READ_HERE = 200_000;
const CHUNKS_IN_FLIGHT = 12;
/** The longer the file, the more a wrong guess costs, so the more rows it is made from. */
const sampleRows = (expectedRows: number): number => Math.min(2000, 40 + expectedRows / 100);

/**
 * Guesses each column's spelling from the first rows and reads with it. The final word is with all the rows:
 * if they overturn a guess, the file is read again, so the result never depends on which rows come first.
 */
export async function readTable(input: Input, request: TableRequest): Promise<Table> {
  if (request.rowsWanted === undefined) await checkRows(input);
  const asText = new Set(request.asText?.map(nameFinder(input.headings.map(({ name }) => name))));
  const settle = (formCounts: FormCounts[]): ColumnFormat[] => {
    const types = formCounts.map((forms, column): ColumnFormat => {
      const type = asText.has(column) ? 'text' : input.headings[column].declared?.type;
      return type ? { type } : typeOf(forms);
    });
    return settleFormats(types, formCounts, input.hints);
  };

  const assumed = settle(sampleFormCounts(input, sampleRows(input.expectedRows)));
  let built = await build(input, assumed, request);
  const formats = settle(built.formCounts);
  if (!formats.every((spelling, column) => readsAlike(assumed[column], spelling, built.formCounts[column]))) {
    built = await build(input, formats, request);
  }
  if (built.rows === 0)
    throw new InputError(`${input.name} has a header but no rows. Choose a file with data under its header.`);

  const columns = input.headings
    .map(({ name, named, role }, column): TableColumn => {
      const [spelling, forms] = [formats[column], built.formCounts[column]];
      const doubt = doubtAbout(name, spelling, forms);
      const parseFailures = forms.firstFailure && { count: forms.parseFailures, ...forms.firstFailure };
      return { name, named, role, spelling, ...built.column(column), parseFailures, doubt };
    })
    // Trailing separators make a column with neither a name nor values.
    .filter(({ named }, column) => named || filledIn(built.formCounts[column]) > 0);
  return { columns, lines: built.rowLines(), source: input.source(), reading: readingOf(input, columns, built) };
}

/** Refuses a table with too many rows before any memory is spent on it. */
async function checkRows(input: Input): Promise<void> {
  const limit = rowLimit(input.layout.width);
  if (input.expectedRows < 0.8 * limit) return;
  let rows = 0;
  for await (const chunk of input.chunks()) {
    rows += 'rows' in chunk ? chunk.rows.length : countLineEnds(chunk.text);
    if (rows > limit) throw tooManyRows(input.name, input.layout.width);
  }
}

async function build(input: Input, formats: ColumnFormat[], request: TableRequest): Promise<TableBuilder> {
  const { layout, expectedRows } = input;
  const { rowsWanted = Infinity } = request;
  const builder = new TableBuilder(input, formats, Math.min(expectedRows, rowsWanted));
  const run = expectedRows * layout.width > CELLS_READ_HERE ? request.run : runHere;
  const waiting: Promise<ScannedBatch>[] = [];
  const finishUpTo = async (left: number): Promise<void> => {
    for (const block of waiting.splice(0, waiting.length - left)) {
      builder.add(await block);
      request.onProgress?.(Math.min(1, builder.rows / expectedRows));
      await nextTurn();
      request.signal?.throwIfAborted();
    }
  };
  try {
    for await (const chunk of input.chunks()) {
      const block = run(scanChunk, { chunk, layout, formats });
      // Faults are reported in the file's order, when their block's turn comes.
      block.catch(() => {});
      waiting.push(block);
      await finishUpTo(run === runHere ? 0 : CHUNKS_IN_FLIGHT);
      if (builder.rows >= rowsWanted) break;
    }
  } catch (error) {
    if (error instanceof InputError && error.line !== undefined) throw await earliest(error, waiting);
    throw error;
  }
  await finishUpTo(0);
  return builder;
}

async function earliest(fault: InputError, waiting: Promise<ScannedBatch>[]): Promise<InputError> {
  for (const outcome of await Promise.allSettled(waiting)) {
    const other: unknown = outcome.status === 'rejected' && outcome.reason;
    if (other instanceof InputError && other.line! < fault.line!) return other;
  }
  return fault;
}

function readingOf({ file, layout, notes }: Input, columns: TableColumn[], built: TableBuilder): Table['reading'] {
  if (!file) return undefined;
  const commas = columns.filter(({ spelling }) => spelling.decimal === ',').length;
  const points = columns.filter(({ spelling }) => spelling.decimal === '.').length;

  return {
    format: layout.format,
    separator: layout.separator,
    header: layout.headerCells !== undefined,
    encoding: file.encoding,
    decimal: commas > points ? ',' : '.',
    notes: [...notes, ...built.notes()],
  };
}
