import type { Input } from '../../formats/input/input';
import type { Source } from '../job';
import { rowAt, type Row } from '../output';
import type { BalancedBlock } from './rows';

export type BalancedRow = Row & { readonly synthetic: boolean; readonly source_row: number };

/** Real rows as they were given, and new ones whose values have the types of their source's. */
export async function balancedObjects(
  blocks: AsyncIterable<BalancedBlock>,
  source: Source,
  input: Input,
  renamed: ReadonlyMap<string, string>,
): Promise<BalancedRow[]> {
  const keys = Array.isArray(source) ? input.layout.headerCells! : input.headings.map(({ name }) => name);
  const columnOf = new Map(keys.map((key, column) => [key, column]));
  const objects: BalancedRow[] = [];
  for await (const { synthetic, rows, sources } of blocks) {
    rows.forEach((cells, row) => {
      const entries = Object.entries(rowAt(source, input, sources[row], cells)).map(([key, value]) => {
        const column = columnOf.get(key)!;
        return [
          renamed.get(input.headings[column].name) ?? key,
          synthetic ? typedLike(value, cells[column]) : value,
        ] as const;
      });
      objects.push({ ...Object.fromEntries(entries), synthetic, source_row: sources[row] + 1 });
    });
  }
  return objects;
}

function typedLike(original: Row[string], cell: string): Row[string] {
  if (original === null || original === undefined) return original;
  if (typeof original === 'string') return cell;
  if (cell === '') return null;
  if (original instanceof Date) return new Date(cell);
  if (typeof original === 'boolean') return /^(?:true|false)$/.test(cell) ? cell === 'true' : cell;
  // A column of categories may mix numbers with words.
  return String(original) === cell || !Number.isNaN(Number(cell)) ? Number(cell) : cell;
}
