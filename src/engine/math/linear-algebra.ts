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

/** How many matrix columns are multiplied at once. Their sums stay in registers and do not wait for each other. */
export const LANES = 8;

/**
 * The vector-matrix product behind distances and the neural network. It visits only the vector's non-zero
 * coordinates, so a one-hot column costs one step however many levels it has.
 */
export class MatrixVectorProduct {
  private readonly offsets: number[];
  private readonly factors: number[];
  private terms = 0;

  /**
   * @param rowStep The stride in the matrix's array from one row to the next.
   * @param groupStep The stride from one group of `LANES` adjacent columns to the next.
   */
  constructor(
    maxTerms: number,
    private readonly rowStep: number,
    private readonly groupStep: number,
  ) {
    this.offsets = new Array<number>(maxTerms).fill(0);
    this.factors = doubles(maxTerms);
  }

  /** Loads the vector from `count` of `values`, every `stride`th from `first`, and returns its squared length. */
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

  /** Appends a 1 to the vector at coordinate `row`, so that this row of the matrix is added as a bias. */
  addRow(row: number): void {
    this.offsets[this.terms] = row * this.rowStep;
    this.factors[this.terms++] = 1;
  }

  /**
   * Writes the product, plus `shift`, to `products` from `first` on. `columns` is rounded up to a multiple of `LANES`.
   */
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

/**
 * V8 stores a plain array that is filled with a fraction as unboxed doubles, which read a third faster than a typed
 * array.
 */
export function doubles(length: number): number[] {
  return new Array<number>(length).fill(0.5);
}

/** Solves `matrix × x = target` by Gaussian elimination on the upper triangle. It overwrites both arguments. */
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
