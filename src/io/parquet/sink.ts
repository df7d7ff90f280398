// Writing Parquet, a row group at a time.
import type { SchemaElement } from 'hyparquet';
import { ByteWriter, ParquetWriter } from 'hyparquet-writer';
import type { OutputRows, OutputSchema, TableWriter } from '../table-sink';
import { nameColumns, textOf, type Cell } from '../table-source';
import { storedCells, storedColumns, type StoredType } from '../typed/typed-output';

const CELLS_PER_GROUP = 1_000_000;

const ELEMENTS: Record<StoredType, Omit<SchemaElement, 'name'>> = {
  integer: { type: 'INT64' },
  number: { type: 'DOUBLE' },
  boolean: { type: 'BOOLEAN' },
  date: { type: 'INT64', logical_type: { type: 'TIMESTAMP', isAdjustedToUTC: false, unit: 'MILLIS' } },
  text: { type: 'BYTE_ARRAY', converted_type: 'UTF8' },
};

export function parquetWriter(schema: OutputSchema): TableWriter {
  const { source, added } = schema;
  return {
    async *bytesOf(parts, sourceBatches) {
      // A Parquet source declares its types, so its rows need not be searched for them.
      const columns = await storedColumns(schema, source.reading?.format === 'parquet' ? [] : sourceBatches());
      const names = nameColumns(columns.map(({ name }) => name)).map(({ name }) => name);
      const elements = columns.map(({ type }, c) =>
        elementFor(names[c], type, source.columns[c]?.stored?.element as SchemaElement | undefined),
      );
      const bytes = new ByteWriter();
      const file = new ParquetWriter({
        writer: bytes,
        schema: [
          { name: 'root', num_children: source.columns.length + added.length },
          ...elements,
        ] as ParquetWriter['schema'],
      });
      let group = columns.map((): unknown[] => []);
      const writeGroup = async (): Promise<void> => {
        const columnData = group.map((data, c) => ({
          name: names[c],
          data,
          offsetIndex: false,
          encoding: encodingFor(elements[c]),
        }));
        await file.write({ columnData, rowGroupSize: Infinity });
        group = columns.map(() => []);
      };
      for await (const part of parts) {
        storedCells(columns, part as OutputRows).forEach((cells, c) => {
          for (const cell of cells) group[c].push(valueFor(elements[c], cell));
        });
        if (group[0].length * group.length < CELLS_PER_GROUP) continue;
        await writeGroup();
        yield drain(bytes);
      }
      await writeGroup();
      await file.finish();
      yield drain(bytes);
    },
  };
}

/** Doubles seldom repeat, and the library's search for a dictionary of them would take most of the time. */
const encodingFor = ({ type }: SchemaElement) => (type === 'DOUBLE' ? ('PLAIN' as const) : undefined);

/** Takes the bytes written so far. The writer goes on counting its offset in the file. */
function drain(bytes: ByteWriter): Uint8Array {
  const written = bytes.getBytes().slice();
  bytes.index = 0;
  return written;
}

/** A column from a Parquet file keeps its type, unless it is one that is read as plain text or is obsolete. */
function elementFor(name: string, type: StoredType, original?: SchemaElement): SchemaElement {
  const named = { name, repetition_type: 'OPTIONAL' } as const;
  if (!original) return { ...ELEMENTS[type], ...named };
  if (original.type === 'INT96') return { ...ELEMENTS.date, ...named };
  // The library writes this annotation in a way that Arrow refuses, and `converted_type` says the same.
  if (original.logical_type?.type === 'INTEGER') return { ...original, logical_type: undefined, ...named };
  const isNumber = original.converted_type === 'DECIMAL' || original.logical_type?.type === 'FLOAT16';
  return { ...(original.type?.endsWith('BYTE_ARRAY') && !isNumber ? ELEMENTS.text : original), ...named };
}

function valueFor({ type, converted_type }: SchemaElement, cell: Cell): unknown {
  if (cell === null) return null;
  if (converted_type === 'UTF8') return textOf(cell);
  if (typeof cell !== 'number' || converted_type === 'DECIMAL') return cell;
  return type === 'INT64' ? BigInt(Math.round(cell)) : type === 'INT32' ? Math.round(cell) : cell;
}
