// An ONNX graph under construction, as plain data. It computes in doubles, as the engine does.

/** The name of a value in the graph. Unless said otherwise, it has one row for each row scored. */
export type Tensor = string;

export interface Constant {
  readonly type: 'double' | 'int64' | 'uint8' | 'string';
  readonly shape: readonly number[];
  readonly values: ArrayLike<number> | readonly string[];
}

/** A number stands for a constant double. */
export type Operand = Tensor | Constant | number;

/** The numbers in an attribute are whole. */
export type Attribute = number | readonly number[] | readonly string[] | Constant;

export interface GraphNode {
  readonly type: string;
  readonly inputs: readonly Tensor[];
  readonly outputs: readonly Tensor[];
  readonly attributes: Readonly<Record<string, Attribute>>;
}

/** ONNX's codes for the types of values. */
export const ELEMENT_TYPES = { uint8: 2, int64: 7, string: 8, double: 11 };

const constantOf =
  (type: Constant['type']) =>
  (values: Constant['values'], shape = [values.length]): Constant => ({ type, shape, values });
export const doubleConstant = constantOf('double');
export const integerConstant = constantOf('int64');
export const byteConstant = constantOf('uint8');
export const stringConstant = constantOf('string');

export class Graph {
  readonly nodes: GraphNode[] = [];
  readonly constants = new Map<Tensor, Constant>();
  private readonly scalars = new Map<number, Tensor>();
  private named = 0;

  /** @param taken The names of the inputs, which no other value may have. */
  constructor(private readonly taken: ReadonlySet<string>) {}

  /** Adds one of ONNX's operators, and returns its output. */
  op(
    type: string,
    operands: readonly Operand[],
    attributes: GraphNode['attributes'] = {},
    output = this.newName(),
  ): Tensor {
    const outputs = type === 'TopK' ? [output, this.newName()] : [output];
    this.nodes.push({ type, inputs: operands.map((operand) => this.tensorOf(operand)), outputs, attributes });
    return output;
  }

  readonly add = (...terms: Operand[]): Tensor => this.op('Sum', terms);
  readonly subtract = (a: Operand, b: Operand): Tensor => this.op('Sub', [a, b]);
  readonly multiply = (a: Operand, b: Operand): Tensor => this.op('Mul', [a, b]);
  readonly divide = (a: Operand, b: Operand): Tensor => this.op('Div', [a, b]);
  readonly log = (x: Operand): Tensor => this.op('Log', [x]);
  readonly abs = (x: Operand): Tensor => this.op('Abs', [x]);
  readonly sign = (x: Operand): Tensor => this.op('Sign', [x]);
  readonly greater = (a: Operand, b: Operand): Tensor => this.op('Greater', [a, b]);
  readonly where = (test: Tensor, then: Operand, otherwise: Operand): Tensor =>
    this.op('Where', [test, then, otherwise]);
  readonly clip = (x: Operand, low: number, high: number): Tensor => this.op('Min', [this.op('Max', [x, low]), high]);
  readonly cast = (x: Tensor, to: keyof typeof ELEMENT_TYPES): Tensor =>
    this.op('Cast', [x], { to: ELEMENT_TYPES[to] });
  readonly sigmoid = (x: Operand): Tensor => this.divide(1, this.add(1, this.op('Exp', [this.op('Neg', [x])])));
  readonly fillMissing = (x: Tensor, fill: Operand): Tensor => this.where(this.op('IsNaN', [x]), fill, x);
  /** Puts columns side by side. */
  readonly join = (columns: readonly Tensor[]): Tensor => this.op('Concat', columns, { axis: 1 });
  readonly pick = (matrix: Tensor, columns: ArrayLike<number>): Tensor =>
    this.op('Gather', [matrix, integerConstant(columns)], { axis: 1 });
  /** The entries of `table` at some positions, which are whole numbers held as doubles. */
  readonly lookUp = (table: Constant, positions: Tensor): Tensor =>
    this.op('Gather', [table, this.cast(positions, 'int64')]);
  /** @param weights One row of `width` for each of the matrix's columns. */
  readonly times = (matrix: Tensor, weights: ArrayLike<number>, width = 1): Tensor =>
    this.op('MatMul', [matrix, doubleConstant(weights, [weights.length / width, width])]);
  /** A column with one value in every row. It takes the number of rows from any other column. */
  readonly filled = (like: Tensor, value: number): Tensor => this.op('Expand', [value, this.op('Shape', [like])]);

  private tensorOf(operand: Operand): Tensor {
    if (typeof operand === 'string') return operand;
    if (typeof operand === 'number') {
      if (!this.scalars.has(operand)) this.scalars.set(operand, this.tensorOf(doubleConstant([operand], [])));
      return this.scalars.get(operand)!;
    }
    const name = this.newName();
    this.constants.set(name, operand);
    return name;
  }

  private newName(): Tensor {
    const name = `t${this.named++}`;
    return this.taken.has(name) ? this.newName() : name;
  }
}
