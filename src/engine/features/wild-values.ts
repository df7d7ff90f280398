// Wild values: typing slips and codes such as −999, which lie so far out that scaling would flatten the rest.
import type { Extent } from '../math/statistics';

/** A value is wild if the gap before it is this many times as wide as the range of the values inside that gap. */
const WILD_GAP = 10;
/** The search for gaps starts this far in from each end of the distinct values, so a repeated code counts once. */
const OUTER_SHARE = 0.1;
const FEWEST_DISTINCT = 5;
/** More rows than this beyond a gap are a second cluster of real values. */
const MOST_WILD = 0.2;

/**
 * The range of a column without its wild values. A long tail has no such gap, and so is left alone.
 * @param sorted A sorted sample of the column, which may have missed the wild values.
 * @param extent The range of the whole column.
 */
export function tameRange(
  sorted: Float64Array,
  { min, max }: Pick<Extent, 'min' | 'max'>,
): { low: number; high: number } {
  const distinct = [min];
  for (let i = 0; i < sorted.length; i++) if (sorted[i] > distinct[distinct.length - 1]) distinct.push(sorted[i]);
  if (max > distinct[distinct.length - 1]) distinct.push(max);
  if (distinct.length < FEWEST_DISTINCT) return { low: min, high: max };
  let low = Math.ceil(OUTER_SHARE * distinct.length);
  let high = distinct.length - 1 - low;
  for (;;) {
    const reach = WILD_GAP * (distinct[high] - distinct[low]);
    if (low > 0 && distinct[low] - distinct[low - 1] <= reach) low--;
    else if (high < distinct.length - 1 && distinct[high + 1] - distinct[high] <= reach) high++;
    else break;
  }
  const tooMany = (beyond: number): boolean => beyond > MOST_WILD * sorted.length;
  return {
    low: tooMany(sorted.indexOf(distinct[low])) ? min : distinct[low],
    high: tooMany(sorted.length - 1 - sorted.lastIndexOf(distinct[high])) ? max : distinct[high],
  };
}
