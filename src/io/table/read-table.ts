// Reading a whole source into a Table of typed columns in shared memory.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { InputError, type Code, type Diagnostic } from '../../diagnostics/diagnostic';
import { nameFinder } from '../../engine/dataset/names';
import type { ColumnFormat, DecimalMark, Table, TableColumn } from '../../engine/dataset/table';
import type { Executor } from '../../engine/executor';
import { sharedFloats, sharedInts } from '../../engine/math/arrays';
import {
  addFormCounts,
  ambiguityIn,
  emptyFormCounts,
  filledIn,
  naIsCodeIn,
  readsAlike,
  settleFormats,
  typeOf,
  type FormCounts,
} from '../cells/column-format';
import { decode } from '../formats';
import { mapInOrder } from '../in-order';
import { rowLimit, tooManyRows } from '../limits';
import { addNotes, type Batch, type Chunk, type ColumnHeading, type TableSource } from '../table-source';
import { Dictionary } from './dictionary';
import { sampleFormCounts, scanColumn, type ColumnScan } from './scan';

/** A table with fewer cells is read on the calling thread, because that is faster than starting a worker. */
const CELLS_READ_HERE = 200_000;
const CHUNKS_IN_FLIGHT = 12;
/** A longer file gets a larger sample, because a wrong guess means reading all of it again. */
const sampleRows = (expectedRows: number): number => Math.min(2000, 40 + expectedRows / 100);

interface TableRequest {
  readonly executor: Executor;
  /** Columns to read as text, whatever they hold. */
  readonly asText?: readonly string[];
  /** Stop after about this many rows. */
  readonly rowsWanted?: number;
  /** Leaves the table's hash empty, which saves reading the file once more. */
  readonly skipHash?: boolean;
  readonly signal?: AbortSignal;
  readonly onProgress?: (fraction: number) => void;
}

/** One chunk's rows, converted to numbers. */
interface ScannedBatch extends Pick<Batch, 'lines' | 'notes'> {
  /** The values in column-major order. */
  readonly values: Float64Array;
  readonly columns: ColumnScan[];
}

/**
 * Guesses each column's format from the first rows and reads the table with it. If the whole table shows that a guess
 * was wrong, the table is read again, so the result does not depend on the order of the rows.
 */
export async function readTable(source: TableSource, request: TableRequest): Promise<Table> {
  if (request.rowsWanted === undefined) await checkRows(source);
  const asText = new Set(request.asText?.map(nameFinder(source.columns.map(({ name }) => name))));
  const settle = (formCounts: FormCounts[]): ColumnFormat[] => {
    const types = formCounts.map((forms, column): ColumnFormat => {
      const { declared } = source.columns[column];
      const format = asText.has(column) ? { type: 'text' as const } : (declaredFormat(declared) ?? typeOf(forms));
      return format.type === 'text' && !declared?.levels && naIsCodeIn(forms) ? { ...format, naIsCode: true } : format;
    });
    return settleFormats(types, formCounts, source.hints);
  };

  // Typed cells are scanned on this thread, which leaves the workers free to hash the file meanwhile.
  const hashing = request.skipHash || source.dialect ? undefined : Promise.resolve(source.sha256(request.executor));
  // If the reading fails too, its error is the one to report.
  hashing?.catch(() => {});
  const assumed = settle(sampleFormCounts(source, sampleRows(source.expectedRows)));
  let built = await build(source, assumed, request);
  const formats = settle(built.formCounts);
  if (!formats.every((format, column) => readsAlike(assumed[column], format, built.formCounts[column]))) {
    built = await build(source, formats, request);
  }
  if (built.rows === 0) throw new InputError('no-rows', { file: source.name });

  const columns = source.columns
    .map(({ name, named, role }, column): TableColumn => {
      const [format, forms] = [formats[column], built.formCounts[column]];
      const ambiguity = ambiguityIn(format, forms);
      const parseFailures = forms.firstFailure && { count: forms.parseFailures, ...forms.firstFailure };
      const limits =
        format.type === 'number' ? forms.firstLimit && { count: forms.limits, ...forms.firstLimit } : undefined;
      return { name, named, role, ...built.column(column, format), parseFailures, limits, ambiguity };
    })
    // Trailing separators make a column with neither a name nor values.
    .filter(({ named }, column) => named || filledIn(built.formCounts[column]) > 0);
  return {
    columns,
    lines: built.rowLines(),
    source: { ...source.origin, sha256: request.skipHash ? '' : await (hashing ?? source.sha256()) },
    reading: readingOf(source, columns),
    notes: [...source.notes, ...built.notes.values()],
  };
}

const declaredFormat = (declared: ColumnHeading['declared']): ColumnFormat | undefined =>
  declared && { type: declared.type, pattern: declared.pattern };

/** Refuses a table with too many rows before any memory is spent on it. */
async function checkRows(source: TableSource): Promise<void> {
  const limit = rowLimit(source.columns.length);
  if (source.expectedRows < 0.8 * limit) return;
  let rows = 0;
  for await (const chunk of source.chunks()) {
    rows += chunk.lineCount;
    if (rows > limit) throw tooManyRows(source.name, source.columns.length);
  }
}

async function build(source: TableSource, formats: ColumnFormat[], request: TableRequest): Promise<TableBuilder> {
  const { expectedRows } = source;
  const { rowsWanted = Infinity } = request;
  const builder = new TableBuilder(source, formats, Math.min(expectedRows, rowsWanted));
  // Cells that are already typed take longer to send to a worker than to scan.
  const isQuick = !source.dialect || expectedRows * formats.length <= CELLS_READ_HERE;
  const scan = (chunk: Chunk): Promise<ScannedBatch> => request.executor.run(scanChunk, chunk, formats);
  for await (const next of isQuick ? source.chunks(true) : mapInOrder(source.chunks(), scan, CHUNKS_IN_FLIGHT)) {
    if ('format' in next) builder.scan(decode(next));
    else builder.add(next);
    request.onProgress?.(Math.min(1, builder.rows / expectedRows));
    await nextTurn();
    request.signal?.throwIfAborted();
    if (builder.rows >= rowsWanted) break;
  }
  return builder;
}

export function scanChunk(chunk: Chunk, formats: readonly ColumnFormat[]): ScannedBatch {
  const batch = decode(chunk);
  const { lines, notes } = batch;
  const values = new Float64Array(lines.length * formats.length);
  const columns = formats.map((format, c) =>
    scanColumn(batch, c, format, values.subarray(c * lines.length, (c + 1) * lines.length)),
  );
  return { lines, notes, values, columns };
}

function readingOf({ reading, hasHeader }: TableSource, columns: TableColumn[]): Table['reading'] {
  const using = (mark: DecimalMark): number => columns.filter(({ format }) => format.decimal === mark).length;
  return reading && { ...reading, header: hasHeader, decimal: using(',') > using('.') ? ',' : '.' };
}

/** Joins scanned batches, in their order, into whole columns. */
class TableBuilder {
  readonly formCounts: FormCounts[];
  rows = 0;
  private lines: Int32Array = new Int32Array();
  private readonly values: Float64Array[];
  private readonly dictionaries: (Dictionary | undefined)[];
  readonly notes = new Map<Code, Diagnostic>();

  constructor(
    private readonly source: TableSource,
    private readonly formats: readonly ColumnFormat[],
    private readonly expectedRows: number,
  ) {
    this.formCounts = formats.map(emptyFormCounts);
    this.values = formats.map(() => new Float64Array());
    this.dictionaries = formats.map(({ type, naIsCode }, column) =>
      type === 'text' ? new Dictionary(source.columns[column].declared?.levels, naIsCode) : undefined,
    );
  }

  /** Adds rows that were scanned on another thread. */
  add(scanned: ScannedBatch): void {
    this.append(scanned, (column, values) => {
      values.set(scanned.values.subarray(column * values.length, (column + 1) * values.length));
      return scanned.columns[column];
    });
  }

  /** Scans rows straight into the columns. */
  scan(batch: Batch): void {
    this.append(batch, (column, values) => scanColumn(batch, column, this.formats[column], values));
  }

  private append(
    { lines, notes }: Pick<Batch, 'lines' | 'notes'>,
    fill: (column: number, values: Float64Array) => ColumnScan,
  ): void {
    const count = lines.length;
    this.reserve(this.rows + count);
    this.lines.set(lines, this.rows);
    this.dictionaries.forEach((dictionary, column) => {
      const values = this.values[column].subarray(this.rows, this.rows + count);
      const { forms, cells = [], counts = [] } = fill(column, values);
      addFormCounts(this.formCounts[column], forms);
      if (!dictionary) return;
      const codes = cells.map((cell, code) => dictionary.add(cell, counts[code]));
      for (let row = 0; row < count; row++) values[row] = codes[values[row]];
    });
    this.rows += count;
    addNotes(this.notes, notes);
  }

  column(column: number, format: ColumnFormat): Pick<TableColumn, 'format' | 'values' | 'levels' | 'merged'> {
    const dictionary = this.dictionaries[column];
    const levels = dictionary?.levels() ?? [];
    return {
      format: dictionary?.overflows ? { ...format, overflows: true } : format,
      values: this.values[column].subarray(0, this.rows),
      levels,
      merged: dictionary?.merged(levels),
    };
  }

  rowLines(): Int32Array {
    return this.lines.subarray(0, this.rows);
  }

  /** Allocates more than is expected. Pages that are never written use no memory, whereas growing needs a copy. */
  private reserve(rows: number): void {
    if (rows <= this.lines.length) return;
    const limit = rowLimit(this.values.length);
    if (rows > limit) throw tooManyRows(this.source.name, this.values.length);
    const capacity = Math.min(limit, Math.ceil(1.25 * Math.max(rows, this.expectedRows)));
    try {
      this.lines = moved(this.lines, sharedInts(capacity), this.rows);
      this.values.forEach((values, column) => (this.values[column] = moved(values, sharedFloats(capacity), this.rows)));
    } catch (error) {
      throw error instanceof RangeError ? new InputError('out-of-memory', { file: this.source.name }) : error;
    }
  }
}

function moved<T extends Float64Array | Int32Array>(from: T, to: T, count: number): T {
  to.set(from.subarray(0, count));
  return to;
}
