// The rows of a balanced copy: the source's rows in order, less those that were removed, and then the new rows.
import type { Exclusion } from '../../diagnostics/messages/columns';
import { gather, ranges } from '../../engine/math/arrays';
import { readLimit } from '../../io/cells/number';
import { numberStyleOf } from '../../io/cells/number-style';
import { batchesOf } from '../../io/formats';
import type { ColumnEdit, OutputRows } from '../../io/table-sink';
import { batchOfRows, textOf, type Batch, type Cell, type TableSource } from '../../io/table-source';
import type { Loaded } from '../loading/load';
import { dateSnapper } from './dates';
import type { Balancing } from './plan';

/** These kinds of column are left blank in a synthetic row, so that it does not repeat a real row's identifier. */
const LEFT_BLANK: (Exclusion | undefined)[] = ['identifier', 'rowNumber'];
const STYLE_EXAMPLES = 100;
const CELLS_PER_PART = 50_000;

type Part = OutputRows & { readonly rows: Int32Array };

/** The real rows that new ones are made from. */
interface Seeds {
  readonly batch: Batch;
  /** For each row of the batch, its row in the dataset. */
  readonly rows: readonly number[];
  /** For each of those rows of the dataset, its position in the batch. */
  readonly positionOf: Int32Array;
}

/** Makes one column's edit for some new rows, given the sampler's value for each and the row that each is made from. */
type Editor = (valuesOf: (feature: number) => Float64Array, sources: Int32Array) => ColumnEdit | undefined;

/** Each part has the added columns `synthetic` and `source_row`. */
export async function* balancedRows(source: TableSource, loaded: Loaded, balancing: Balancing): AsyncGenerator<Part> {
  const seeds = yield* realRows(source, loaded, balancing);
  if (balancing.additions.length === 0) return;
  const editors = columnEditors(source, loaded, seeds);
  const snapDates = dateSnapper(loaded, (real) => {
    const nearest = nearestSeed(real, seeds);
    return (value) => real[seeds.rows[nearest(value)]];
  });
  for (const draw of balancing.additions) {
    const { sources: all, values } = draw();
    for (const { start, end } of ranges(all.length, Math.ceil(CELLS_PER_PART / source.columns.length))) {
      const sources = all.subarray(start, end);
      const valuesOf = (feature: number) => values!.subarray(feature * all.length + start, feature * all.length + end);
      if (values) snapDates(valuesOf, sources);
      yield {
        batch: seeds.batch,
        rows: gather(seeds.positionOf, sources),
        edits: values ? editors.map((edit) => edit(valuesOf, sources)) : [],
        added: [new Array<boolean>(sources.length).fill(true), gather(loaded.tableRows, sources).map((row) => row + 1)],
      };
    }
  }
}

/** Reads the source a second time. Rows that are not in the dataset, such as those with no label, pass through. */
async function* realRows(
  source: TableSource,
  { data, tableRows }: Loaded,
  { classes, removed }: Balancing,
): AsyncGenerator<Part, Seeds> {
  const isRemoved = new Uint8Array(data.labels.length);
  for (const rows of removed) rows.forEach((row) => (isRemoved[row] = 1));
  const seeds = {
    rows: [] as number[],
    cells: [] as (readonly Cell[])[],
    positionOf: new Int32Array(data.labels.length),
  };
  let [passed, row] = [0, 0];
  for await (const batch of batchesOf(source)) {
    const { rowCount } = batch;
    const [kept, growing]: number[][] = [[], []];
    for (let position = 0; position < rowCount; position++) {
      const inDataset = tableRows[row] === passed + position;
      if (!inDataset || !isRemoved[row]) kept.push(position);
      if (!inDataset) continue;
      const { before, after } = classes[data.labels[row]];
      if (after > before) {
        growing.push(position);
        seeds.positionOf[row] = seeds.rows.push(row) - 1;
      }
      row++;
    }
    // The cells are cloned because a substring would keep its whole chunk in memory.
    for (const cells of structuredClone(batch.rows(growing))) seeds.cells.push(cells);
    const rows = Int32Array.from(kept);
    yield { batch, rows, added: [kept.map(() => false), rows.map((position) => passed + position + 1)] };
    passed += rowCount;
  }
  return {
    ...seeds,
    batch: batchOfRows(
      seeds.cells,
      seeds.rows.map((seed) => tableRows[seed] + 1),
    ),
  };
}

/**
 * Makes an editor for each of the source's columns. A value that the sampler did not change keeps its original cell.
 */
function columnEditors(source: TableSource, { data, specs, exclusions }: Loaded, seeds: Seeds): Editor[] {
  const featureOf = new Map(specs.map(({ name }, feature) => [name, feature]));
  const examples = seeds.batch.rows().slice(0, STYLE_EXAMPLES);
  return source.columns.map(({ name }, column): Editor => {
    const feature = featureOf.get(name);
    if (feature === undefined) return () => (LEFT_BLANK.includes(exclusions.get(name)) ? { kind: 'blank' } : undefined);
    const real = data.columns[feature].values;
    const { type, decimal = '.' } = specs[feature].spelling;
    if (type === 'number') {
      const written = examples
        .map((cells, i) => ({ cell: textOf(cells[column]), value: real[seeds.rows[i]] }))
        // A new number must not copy the sign of a limit such as `>200`.
        .filter(({ cell }) => !readLimit(cell.trim()));
      const style = numberStyleOf(written, real, decimal);
      return (valuesOf, sources) => ({ kind: 'numbers', style, values: changed(valuesOf(feature), real, sources) });
    }
    // A new date or category copies the real cell that is nearest in value.
    const nearest = nearestSeed(real, seeds);
    return (valuesOf, sources) => {
      const values = changed(valuesOf(feature), real, sources);
      return {
        kind: 'borrowed',
        rows: sources.map((row, i) => (Number.isNaN(values[i]) ? seeds.positionOf[row] : nearest(values[i]))),
      };
    };
  });
}

/** Overwrites with NaN each new value that is the same as its source's. */
function changed(values: Float64Array, real: Float64Array, sources: Int32Array): Float64Array {
  for (let i = 0; i < values.length; i++) if (values[i] === real[sources[i]]) values[i] = NaN;
  return values;
}

/** Finds the position of the seed whose value is nearest to a given one. */
function nearestSeed(values: Float64Array, { rows }: Seeds): (value: number) => number {
  const positionOf = new Map<number, number>();
  rows.forEach((row, position) => Number.isNaN(values[row]) || positionOf.set(values[row], position));
  const known = Float64Array.from(positionOf.keys()).sort();
  return (value) => {
    let low = 0;
    for (let high = known.length - 1; low < high;) {
      const middle = (low + high) >> 1;
      if (value <= (known[middle] + known[middle + 1]) / 2) high = middle;
      else low = middle + 1;
    }
    return positionOf.get(known[low])!;
  };
}
