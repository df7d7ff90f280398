import type { Random } from '../data/random';

/**
 * The row that each of `count` new rows starts from. Systematic sampling gives every row its share to within one,
 * and leaves a row's turns side by side, where reading its cells costs nothing.
 * @param weights By position in `rows`. All count equally without them, or when all are zero.
 */
export function spreadOver(rows: Int32Array, count: number, random: Random, weights?: Float64Array): Int32Array {
  const shares = weights?.some((weight) => weight > 0) ? weights : new Float64Array(rows.length).fill(1);
  const total = shares.reduce((sum, share) => sum + share, 0);
  const sources = new Int32Array(count);
  const offset = random.uniform();
  for (let i = 0, passed = 0, filled = 0; i < rows.length; i++) {
    passed += shares[i];
    const end = Math.floor((passed / total) * count + offset);
    while (filled < end) sources[filled++] = rows[i];
  }
  return sources;
}
