import type { Column } from '../../engine/data/dataset';
import { numberStyleOf, writeNumber } from '../../formats/output/number-style';
import type { Input } from '../../formats/input/input';
import type { Prepared } from '../load';
import type { NewRows } from './plan';

/** A made-up row is nobody, so it must not carry a real row's key. */
const LEFT_EMPTY = ['identifier', 'row number'];
const STYLE_EXAMPLES = 200;

/** The cells of the real rows that new ones are made from, by position among the prepared rows. */
export type RealRows = ReadonlyMap<number, readonly string[]>;

/** Writes new rows as the input writes its own. Whatever a sampler left as it was is copied from the source's cell. */
export function rowSpeller(
  { columns, specs, summary }: Prepared,
  { headings }: Input,
  real: RealRows,
): (added: NewRows, row: number) => string[] {
  const positionOf = new Map(headings.map(({ name }, position) => [name, position]));
  const emptied = summary.excluded
    .filter(({ reason }) => LEFT_EMPTY.includes(reason))
    .map(({ name }) => positionOf.get(name)!);
  const features = columns.map((column, c) => {
    const position = positionOf.get(column.name)!;
    const { type, decimal = '.' } = specs[c].spelling;
    if (type !== 'number') return { position, real: column.values, spell: nearestRealCell(column, position, real) };
    const examples = [];
    for (const [row, cells] of real) {
      if (examples.push({ cell: cells[position], value: column.values[row] }) === STYLE_EXAMPLES) break;
    }
    const style = numberStyleOf(examples, column.values, decimal);
    return { position, real: column.values, spell: (value: number) => writeNumber(value, style) };
  });

  return ({ sources, values }, row) => {
    const source = sources[row];
    const cells = real.get(source)!.slice();
    if (!values) return cells;
    for (const position of emptied) cells[position] = '';
    for (let c = 0; c < features.length; c++) {
      const value = values[c * sources.length + row];
      if (value !== features[c].real[source] && !Number.isNaN(value))
        cells[features[c].position] = features[c].spell(value);
    }
    return cells;
  };
}

/** For categories, and for dates, which people write in too many ways to imitate. */
function nearestRealCell({ values }: Column, position: number, real: RealRows): (value: number) => string {
  const cellOf = new Map<number, string>();
  for (const [row, cells] of real) if (!Number.isNaN(values[row])) cellOf.set(values[row], cells[position]);
  const known = Float64Array.from(cellOf.keys()).sort();
  return (value) => {
    let [low, high] = [0, known.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (value <= (known[middle] + known[middle + 1]) / 2) high = middle;
      else low = middle + 1;
    }
    return cellOf.get(known[low])!;
  };
}
