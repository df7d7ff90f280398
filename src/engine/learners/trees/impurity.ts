/** Class weights are whole numbers and mostly small, so their logarithms are looked up. */
const xLogXTable = new Float64Array(4096);
for (let x = 1; x < xLogXTable.length; x++) xLogXTable[x] = x * Math.log(x);

function xLogX(x: number): number {
  return x < 4096 ? xLogXTable[x | 0] : x * Math.log(x);
}

/** The entropy, in nats, of a part and the rest of a whole, times the whole. */
export function information(part: number, whole: number): number {
  return xLogX(whole) - xLogX(part) - xLogX(whole - part);
}

/** How well a node's rows are fitted by one value. A split's gain is its children's fit less its own. */
export function fitOf(sum: number, weight: number, byEntropy: boolean, ridge: number): number {
  return byEntropy ? -information(sum, weight) : (sum * sum) / (weight + ridge);
}
