/** Columns combined at once. Their sums stay in registers, and no addition waits for the one before. */
export const LANES = 8;

/**
 * A vector times a matrix: the kernel under distances and the neural network. It visits only the vector's non-zero
 * coordinates, so a one-hot column costs one step however many levels it has.
 */
export class Combination {
  private readonly offsets: number[];
  private readonly factors: number[];
  private terms = 0;

  /** @param rowLength The matrices' columns, a multiple of `LANES`. */
  constructor(
    mostTerms: number,
    private readonly rowLength: number,
  ) {
    this.offsets = new Array<number>(mostTerms).fill(0);
    this.factors = doubles(mostTerms);
  }

  /** Takes as the vector `count` of `values`, every `stride`th from `first`. @returns Its squared length. */
  load(values: Float64Array, first: number, count: number, stride: number): number {
    const { offsets, factors, rowLength } = this;
    let terms = 0;
    let norm = 0;
    for (let i = 0; i < count; i++) {
      const value = values[first + i * stride];
      if (value === 0) continue;
      offsets[terms] = i * rowLength;
      factors[terms++] = value;
      norm += value * value;
    }
    this.terms = terms;
    return norm;
  }

  /** Writes the vector's products with `LANES` columns of a row-major matrix, from `column` on, to `products[to…]`. */
  multiply(matrix: number[], column: number, products: Float64Array, to: number): void {
    const { offsets, factors, terms } = this;
    // prettier-ignore
    let a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0;
    for (let term = 0; term < terms; term++) {
      // The mask shows the compiler that the sums below cannot overflow.
      const at = (offsets[term] + column) & 0xfffffff;
      const factor = factors[term];
      a += factor * matrix[at];
      b += factor * matrix[at + 1];
      c += factor * matrix[at + 2];
      d += factor * matrix[at + 3];
      e += factor * matrix[at + 4];
      f += factor * matrix[at + 5];
      g += factor * matrix[at + 6];
      h += factor * matrix[at + 7];
    }
    products[to] = a;
    products[to + 1] = b;
    products[to + 2] = c;
    products[to + 3] = d;
    products[to + 4] = e;
    products[to + 5] = f;
    products[to + 6] = g;
    products[to + 7] = h;
  }
}

/** Filled with a fraction and without holes, it is stored as bare doubles, which read a third faster than a typed array. */
export function doubles(length: number): number[] {
  const array = [0.5];
  while (array.length < length) array.push(0.5);
  return array;
}
