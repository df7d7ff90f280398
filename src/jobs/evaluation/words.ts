import { oneVsRest } from '../../engine/dataset/dataset';
import { trainSetOf } from '../../engine/dataset/train-set';
import type { Executor } from '../../engine/executor';
import { topWords, type TopWords } from '../../engine/features/text/top-words';
import { indices } from '../../engine/math/arrays';
import type { Loaded } from '../loading/load';

/** For each text column, the words that count most for and against the positive class. A test file has no say. */
export function topWordsOf(
  { data, inputs, positive, testFrom = data.labels.length }: Loaded,
  seed: number,
  executor: Executor,
): Promise<TopWords[]> {
  const found = data.columns
    .filter(({ corpus }) => corpus)
    .map((column) => {
      const training = trainSetOf(oneVsRest(data, positive), indices(testFrom), seed);
      return executor.run(topWords, column, inputs.find(({ name }) => name === column.name)!.levels, training);
    });
  return Promise.all(found);
}
