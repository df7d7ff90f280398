// The Transformer interface, the counterpart of scikit-learn's `fit` and `transform`.
import type * as v from 'valibot';
import type { Column, Dataset } from '../dataset/dataset';
import type { Random } from '../math/random';
import type { Graph, Tensor } from '../onnx/graph';

/**
 * A preprocessing step. `fit` learns plain data from training rows alone, a model saves that data, and `apply` uses it
 * on any rows. Most learners need their rows in a layout of their own, which is then the `Output`.
 */
export interface Transformer<State, Params, Output> extends FittedTransformer<State, Output> {
  fit(this: void, data: Dataset, rows: Int32Array, params: Params): State;
}

/** The part of a transformer that a saved model needs. */
export interface FittedTransformer<State, Output> {
  readonly schema: v.GenericSchema<unknown, State>;
  apply(state: State, columns: readonly Column[], rows: Int32Array): Output;
}

/** A transformer whose output is columns again, so that it can stand before any method in a pipeline. */
export type ColumnTransformer<State = unknown> = Transformer<
  State,
  /** `sample` holds the training rows that the next step will get, which on a large table are not all of them. */
  { readonly sample: Int32Array; readonly random: Random },
  Column[]
> & { toOnnx(state: State, graph: Graph, columns: readonly Tensor[]): Tensor[] };
