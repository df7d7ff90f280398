import type { ReasonToLeaveOut } from '../../engine/checks/column-roles';
import { numberStyleOf, type NumberStyle } from '../../io/output/number-style';
import type { Copy } from './copy';

/** A made-up row is nobody, so it must not carry a real row's key. */
const LEFT_EMPTY: string[] = ['identifier', 'row number'] satisfies ReasonToLeaveOut[];
const STYLE_EXAMPLES = 100;

/** The cells of the real rows that new ones are made from, by position among the prepared rows. */
export type Seeds = ReadonlyMap<number, readonly string[]>;

interface Feature {
  /** Its position among the features, and its values in the real rows. */
  readonly feature: number;
  readonly real: Float64Array;
}

/** How a made-up row gets its cell in one column. Whatever the sampler left as it was is the source's cell. */
export type CellRule =
  | { readonly kind: 'copy' }
  | { readonly kind: 'empty' }
  | (Feature & { readonly kind: 'number'; readonly style: NumberStyle })
  /** Categories, and dates, which people write in too many ways to imitate, are the nearest seed's cell. */
  | (Feature & { readonly kind: 'borrow'; readonly lender: (value: number) => number });

/** One rule for each of the input's columns. */
export function cellRules({ input, prepared: { columns, specs, summary } }: Copy, seeds: Seeds): CellRule[] {
  const featureOf = new Map(columns.map(({ name }, feature) => [name, feature]));
  const reasonFor = new Map(summary.excluded.map(({ name, reason }) => [name, reason]));
  const someSeeds = [...seeds].slice(0, STYLE_EXAMPLES);
  return input.headings.map(({ name }, column): CellRule => {
    const feature = featureOf.get(name);
    if (feature === undefined) return { kind: LEFT_EMPTY.includes(reasonFor.get(name) ?? '') ? 'empty' : 'copy' };
    const real = columns[feature].values;
    const { type, decimal = '.' } = specs[feature].spelling;
    if (type !== 'number') return { kind: 'borrow', feature, real, lender: nearestSeed(real, seeds) };
    const examples = someSeeds.map(([row, cells]) => ({ cell: cells[column], value: real[row] }));
    return { kind: 'number', feature, real, style: numberStyleOf(examples, real, decimal) };
  });
}

/** A made-up row's value for a feature, or NaN where that is its source's. */
export function changedValue(
  { feature, real }: Feature,
  sources: Int32Array,
  values: Float64Array,
  row: number,
): number {
  const value = values[feature * sources.length + row];
  return value === real[sources[row]] ? NaN : value;
}

function nearestSeed(values: Float64Array, seeds: Seeds): (value: number) => number {
  const rowOf = new Map<number, number>();
  for (const row of seeds.keys()) if (!Number.isNaN(values[row])) rowOf.set(values[row], row);
  const known = Float64Array.from(rowOf.keys()).sort();
  return (value) => {
    let low = 0;
    for (let high = known.length - 1; low < high;) {
      const middle = (low + high) >> 1;
      if (value <= (known[middle] + known[middle + 1]) / 2) high = middle;
      else low = middle + 1;
    }
    return rowOf.get(known[low])!;
  };
}
