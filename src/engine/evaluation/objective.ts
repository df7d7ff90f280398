import * as v from 'valibot';

const share = v.pipe(v.number(), v.gtValue(0), v.maxValue(1));
const price = v.pipe(v.number(), v.finite(), v.gtValue(0));

/** What a threshold is chosen for. */
export const objectiveSchema = v.variant('goal', [
  v.object({ goal: v.literal('gmean') }),
  v.object({ goal: v.literal('f1') }),
  v.object({ goal: v.literal('recall'), atLeast: share }),
  v.object({ goal: v.literal('precision'), atLeast: share }),
  v.object({ goal: v.literal('flagged'), atMost: share }),
  v.object({ goal: v.literal('cost'), miss: price, falseAlarm: price }),
]);
export type Objective = v.InferOutput<typeof objectiveSchema>;
