// Dense vector operations and the matrix-vector product.

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

export function addScaled(target: Float64Array, factor: number, source: Float64Array): Float64Array {
  for (let i = 0; i < target.length; i++) target[i] += factor * source[i];
  return target;
}

/** Columns combined at once. Their sums stay in registers, and no addition waits for the one before. */
export const LANES = 8;

/**
 * A vector times a matrix: the kernel under distances and the neural network. It visits only the vector's non-zero
 * coordinates, so a one-hot column costs one step however many levels it has.
 */
export class MatrixVectorProduct {
  private readonly offsets: number[];
  private readonly factors: number[];
  private terms = 0;

  /**
   * @param rowStep How far apart a matrix holds two rows of one column.
   * @param groupStep How far apart it holds two groups of `LANES` columns, each of which has its columns side by side.
   */
  constructor(
    mostTerms: number,
    private readonly rowStep: number,
    private readonly groupStep: number,
  ) {
    this.offsets = new Array<number>(mostTerms).fill(0);
    this.factors = doubles(mostTerms);
  }

  /** Takes as the vector `count` of `values`, every `stride`th from `first`. @returns Its squared length. */
  load(values: Float64Array, first: number, count: number, stride: number): number {
    const { offsets, factors, rowStep } = this;
    let terms = 0;
    let norm = 0;
    for (let i = 0; i < count; i++) {
      const value = values[first + i * stride];
      if (value === 0) continue;
      offsets[terms] = i * rowStep;
      factors[terms++] = value;
      norm += value * value;
    }
    this.terms = terms;
    return norm;
  }

  /** Gives the vector a 1 at a later coordinate, which adds that row of the matrix as it is. */
  addRow(row: number): void {
    this.offsets[this.terms] = row * this.rowStep;
    this.factors[this.terms++] = 1;
  }

  /** Writes `shift` plus the product with each of `columns` columns, rounded up to a whole group, to `products[first…]`. */
  multiply(matrix: number[], columns: number, products: Float64Array, first: number, shift: number): void {
    const { offsets, factors, terms, groupStep } = this;
    for (let to = first, group = 0; to < first + columns; to += LANES, group += groupStep) {
      // prettier-ignore
      let a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0;
      for (let term = 0; term < terms; term++) {
        // The mask shows the compiler that the sums below cannot overflow.
        const at = (offsets[term] + group) & 0xfffffff;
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
      products[to] = a + shift;
      products[to + 1] = b + shift;
      products[to + 2] = c + shift;
      products[to + 3] = d + shift;
      products[to + 4] = e + shift;
      products[to + 5] = f + shift;
      products[to + 6] = g + shift;
      products[to + 7] = h + shift;
    }
  }
}

/** Filled with a fraction, an array is stored as bare doubles, which read a third faster than a typed array. */
export function doubles(length: number): number[] {
  return new Array<number>(length).fill(0.5);
}

/** Solves `matrix × x = target` by Gaussian elimination on the matrix's upper triangle. It overwrites both arguments. */
export function solvePositiveDefinite(matrix: Float64Array[], target: Float64Array): Float64Array {
  const size = target.length;
  for (let pivot = 0; pivot < size; pivot++) {
    for (let row = pivot + 1; row < size; row++) {
      const factor = matrix[pivot][row] / matrix[pivot][pivot];
      for (let column = row; column < size; column++) matrix[row][column] -= factor * matrix[pivot][column];
      target[row] -= factor * target[pivot];
    }
  }
  const solution = new Float64Array(size);
  for (let row = size - 1; row >= 0; row--)
    solution[row] = (target[row] - dot(matrix[row], solution)) / matrix[row][row];
  return solution;
}
