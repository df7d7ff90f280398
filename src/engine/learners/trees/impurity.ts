/** Class weights are whole numbers, so x·log x is looked up. Like `workspace`, the table is seldom replaced. */
const xLogX = { table: new Float64Array(2 ** 20), filled: 1 };

export function prepareEntropy(mostWeight: number): void {
  if (mostWeight >= xLogX.table.length) Object.assign(xLogX, { table: new Float64Array(2 * mostWeight), filled: 1 });
  for (let x = xLogX.filled; x <= mostWeight; xLogX.filled = ++x) xLogX.table[x] = x * Math.log(x);
}

/** The entropy, in nats, of a part and the rest of a whole, times the whole, which `prepareEntropy` has covered. */
export function information(part: number, whole: number): number {
  const { table } = xLogX;
  return table[whole] - table[part] - table[(whole - part) | 0];
}

/** How well a node's rows are fitted by one value. A split's gain is its children's fit less its own. */
export function fitOf(sum: number, weight: number, byEntropy: boolean, ridge: number): number {
  return byEntropy ? -information(sum, weight) : sum * (sum / (weight + ridge));
}
