import type { Random } from '../../data/random';
import type { Resample } from '../../data/resample';
import { binResample, type Binned } from './binned';
import { entriesOf, entryOf, labelOf, rowOf, weightOf } from './entries';
import type { Grower } from './grower';

/** Grows a classification tree on real rows of `table` and any synthetic ones. @returns Its root. */
export function growOnResample(
  grower: Grower,
  table: Binned,
  labels: Uint8Array,
  { rows, synthetic }: Resample,
  random: Random,
): number {
  const real = entriesOf(rows, labels);
  if (!synthetic?.sources.length) return grower.grow(table, real, random);

  const distinct = new Int32Array(real.length);
  const entries = new Int32Array(real.length + synthetic.sources.length);
  for (let i = 0; i < real.length; i++) {
    distinct[i] = rowOf(real[i]);
    entries[i] = entryOf(i, weightOf(real[i]), labelOf(real[i]));
  }
  for (let i = real.length; i < entries.length; i++) entries[i] = entryOf(i, 1, synthetic.label);
  return grower.grow(binResample(table, { rows: distinct, synthetic }), entries, random);
}
