// The registry of column transformers.
import type { Column } from '../dataset/dataset';
import { rotation } from './rotation';
import { textScores } from './text/text-scores';
import type { ColumnTransformer, FittedTransformer } from './transformer';

/** Every transformer that a pipeline can ask for, by the id that a saved model knows it by. */
export const columnTransformers = { rotation } satisfies Record<string, ColumnTransformer>;

export type TransformerId = keyof typeof columnTransformers;
export const transformerNamed = (id: TransformerId): ColumnTransformer => columnTransformers[id];

/** Every transformer that a saved model can hold. No pipeline asks for `text`: it runs wherever there is text. */
export const savedTransformers: Record<TransformerId | 'text', FittedTransformer<unknown, Column[]>> = {
  ...columnTransformers,
  text: textScores,
};
