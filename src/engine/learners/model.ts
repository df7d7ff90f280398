import * as v from 'valibot';
import { indices, type Column } from '../data/dataset';
import { blendScores } from './blending';
import { differInNegativesOnly, knnSchema, scoreKnns, type KnnModel } from './knn';
import { boundedNumber } from './learner';
import { logisticSchema, scoreLogistic, type LogisticModel } from './logistic';
import { naiveBayesSchema, scoreNaiveBayes, type NaiveBayesModel } from './naive-bayes';
import { networkSchema, scoreNetwork, type NetworkModel } from './network';
import { rotate, rotationSchema, type Rotation } from './rotation';
import { scoreSoftTree, softTreeSchema, type SoftTreeModel } from './soft-tree';
import { scoreSvm, svmSchema, type SvmModel } from './svm';
import { scoreTrees, treeModelSchema, type TreeModel } from './trees/tree-model';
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
export function scoreWith(model: Model, columns: readonly Column[], rows: Int32Array): Float64Array {
  switch (model.kind) {
    case 'blend': {
      const members = model.members.map((member) => ({ ...member, scores: scoreWith(member.model, columns, rows) }));
      return blendScores(model.bias, members, rows.length);
    }
    case 'rotated':
      return scoreWith(model.model, rotate(model.rotation, columns, rows), indices(rows.length));
    case 'network':
      return scoreNetwork(model, columns, rows);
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
      return scoreTrees(model, columns, rows);
    case 'soft-tree':
      return scoreSoftTree(model, columns, rows);
    case 'svm':
      return scoreSvm(model, columns, rows);
    case 'knn':
      return scoreKnns([model], columns, rows)[0];
    case 'naive-bayes':
      return scoreNaiveBayes(model, columns, rows);
    case 'logistic':
      return scoreLogistic(model, columns, rows);
  }
}

function scoreEach(models: readonly Model[], columns: readonly Column[], rows: Int32Array): Float64Array[] {
  const [first] = models;
  const likeFirst = (model: Model): model is KnnModel =>
    model.kind === 'knn' && first.kind === 'knn' && differInNegativesOnly(first, model);
  return models.every(likeFirst)
    ? scoreKnns(models, columns, rows)
    : models.map((model) => scoreWith(model, columns, rows));
}
