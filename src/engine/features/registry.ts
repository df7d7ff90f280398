// The registry of column transformers.
import { rotation } from './rotation';
import type { ColumnTransformer } from './transformer';

/** Every transformer that a pipeline can have, by the id that a saved model knows it by. */
export const columnTransformers = { rotation } satisfies Record<string, ColumnTransformer>;

export type TransformerId = keyof typeof columnTransformers;
export const transformerNamed = (id: TransformerId): ColumnTransformer => columnTransformers[id];
