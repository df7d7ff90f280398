import * as v from 'valibot';
import { indices, type Column } from '../dataset/dataset';
import { defineTask, ranges, type Runner } from '../executor';
import { rotate, rotationSchema, type Rotation } from '../features/rotation';
import { blendScores } from './blend';
import { differInNegativesOnly, knnSchema, predictKnns, type KnnModel } from './knn';
import { boundedNumber } from './learner';
import { logisticSchema, predictLogistic, type LogisticModel } from './logistic';
import { naiveBayesSchema, predictNaiveBayes, type NaiveBayesModel } from './naive-bayes';
import { networkSchema, predictNetwork, type NetworkModel } from './network';
import { predictSvm, svmSchema, type SvmModel } from './svm';
import { predictTrees, treeModelSchema, type TreeModel } from './trees/ensemble';
import { predictSoftTree, softTreeSchema, type SoftTreeModel } from './trees/soft-tree';
import { countVotes, voteRules, type VoteRule } from './vote';

/** Fitted state as plain data: objects, arrays, finite numbers, strings and typed arrays. */
export type Model =
  | BlendModel
  | RotatedModel
  | NetworkModel
  | VoteModel
  | TreeModel
  | SoftTreeModel
  | SvmModel
  | KnnModel
  | NaiveBayesModel
  | LogisticModel;

/** A weighted sum of other models' log-odds. */
interface BlendModel {
  readonly kind: 'blend';
  readonly bias: number;
  readonly members: readonly { readonly model: Model; readonly weight: number; readonly softening: number }[];
}

/** A model of the columns together with new axes through them. */
interface RotatedModel {
  readonly kind: 'rotated';
  readonly rotation: Rotation;
  readonly model: Model;
}

/** EKR's members, one per cluster. */
interface VoteModel {
  readonly kind: 'vote';
  readonly rule: VoteRule;
  readonly members: readonly { readonly model: Model; readonly clusterSize: number }[];
}

export const modelSchema: v.GenericSchema<unknown, Model> = v.variant('kind', [
  v.object({
    kind: v.literal('blend'),
    bias: boundedNumber,
    members: v.array(
      v.object({
        model: v.lazy(() => modelSchema),
        weight: boundedNumber,
        softening: v.pipe(boundedNumber, v.minValue(1e-12)),
      }),
    ),
  }),
  v.object({ kind: v.literal('rotated'), rotation: rotationSchema, model: v.lazy(() => modelSchema) }),
  networkSchema,
  v.object({
    kind: v.literal('vote'),
    rule: v.picklist(voteRules),
    members: v.pipe(
      v.array(
        v.object({ model: v.lazy(() => modelSchema), clusterSize: v.pipe(v.number(), v.safeInteger(), v.minValue(1)) }),
      ),
      v.minLength(1),
    ),
  }),
  treeModelSchema,
  softTreeSchema,
  svmSchema,
  knnSchema,
  naiveBayesSchema,
  logisticSchema,
]);

/** Scores from 0 to 1, higher for the positive class. One half is the model's own boundary between the classes. */
export function predictScores(model: Model, columns: readonly Column[], rows: Int32Array): Float64Array {
  switch (model.kind) {
    case 'blend': {
      const members = model.members.map((member) => ({
        ...member,
        scores: predictScores(member.model, columns, rows),
      }));
      return blendScores(model.bias, members, rows.length);
    }
    case 'rotated':
      return predictScores(model.model, rotate(model.rotation, columns, rows), indices(rows.length));
    case 'network':
      return predictNetwork(model, columns, rows);
    case 'vote':
      return countVotes(
        model.rule,
        scoreEach(
          model.members.map((member) => member.model),
          columns,
          rows,
        ),
        model.members.map(({ clusterSize }) => clusterSize),
      );
    case 'trees':
      return predictTrees(model, columns, rows);
    case 'soft-tree':
      return predictSoftTree(model, columns, rows);
    case 'svm':
      return predictSvm(model, columns, rows);
    case 'knn':
      return predictKnns([model], columns, rows)[0];
    case 'naive-bayes':
      return predictNaiveBayes(model, columns, rows);
    case 'logistic':
      return predictLogistic(model, columns, rows);
  }
}

function scoreEach(models: readonly Model[], columns: readonly Column[], rows: Int32Array): Float64Array[] {
  const [first] = models;
  const likeFirst = (model: Model): model is KnnModel =>
    model.kind === 'knn' && first.kind === 'knn' && differInNegativesOnly(first, model);
  return models.every(likeFirst)
    ? predictKnns(models, columns, rows)
    : models.map((model) => predictScores(model, columns, rows));
}

const ROWS_PER_TASK = 32_768;

const scoreTask = defineTask(
  'score rows',
  ({ model, columns, rows }: { model: Model; columns: readonly Column[]; rows: Int32Array }) =>
    predictScores(model, columns, rows),
);

/** `predictScores`, spread over the workers. */
export async function predictInParallel(
  model: Model,
  columns: readonly Column[],
  rows: Int32Array,
  run: Runner,
): Promise<Float64Array> {
  const scores = new Float64Array(rows.length);
  await Promise.all(
    ranges(rows.length, ROWS_PER_TASK).map(async ({ start, end }) => {
      scores.set(await run(scoreTask, { model, columns, rows: rows.slice(start, end) }), start);
    }),
  );
  return scores;
}
