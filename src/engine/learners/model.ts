import * as v from 'valibot';
import type { Column } from '../data/dataset';
import { differInNegativesOnly, knnSchema, scoreKnns, type KnnModel } from './knn';
import { logisticSchema, scoreLogistic, type LogisticModel } from './logistic';
import { naiveBayesSchema, scoreNaiveBayes, type NaiveBayesModel } from './naive-bayes';
import { scoreSoftTree, softTreeSchema, type SoftTreeModel } from './soft-tree';
import { scoreSvm, svmSchema, type SvmModel } from './svm';
import { scoreTrees, treeModelSchema, type TreeModel } from './trees/tree-model';
import { countVotes, voteRules, type VoteRule } from './vote';

/** Fitted state as plain data: objects, arrays, finite numbers, strings and typed arrays. */
export type Model =
  BlendModel | VoteModel | TreeModel | SoftTreeModel | SvmModel | KnnModel | NaiveBayesModel | LogisticModel;

/** A weighted mean of other models' scores. */
interface BlendModel {
  readonly kind: 'blend';
  readonly members: readonly Model[];
  readonly weights: readonly number[];
}

/** EKR's members, one per cluster. */
interface VoteModel {
  readonly kind: 'vote';
  readonly rule: VoteRule;
  readonly members: readonly { readonly model: Model; readonly clusterSize: number }[];
}

export const modelSchema: v.GenericSchema<unknown, Model> = v.variant('kind', [
  v.object({ kind: v.literal('blend'), members: v.array(v.lazy(() => modelSchema)), weights: v.array(v.number()) }),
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
      const blend = new Float64Array(rows.length);
      model.members.forEach((member, m) => {
        const scores = scoreWith(member, columns, rows);
        for (let i = 0; i < blend.length; i++) blend[i] += model.weights[m] * scores[i];
      });
      return blend;
    }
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
