// The table of model kinds. A model is fitted state as plain data: objects, arrays, numbers, strings and typed arrays.
import * as v from 'valibot';
import { InputError } from '../../diagnostics/diagnostic';
import type { Column } from '../dataset/dataset';
import type { Executor } from '../executor';
import { savedTransformers, transformerNamed } from '../features/registry';
import { indices, ranges } from '../math/arrays';
import { boundedNumber } from '../math/bounded';
import type { Graph, Tensor } from '../onnx/graph';
import { blendToOnnx, logisticToOnnx, networkToOnnx, voteToOnnx } from '../onnx/scores';
import { softTreeToOnnx, treesToOnnx } from '../onnx/trees';
import { blendScores } from './blend';
import { differInNegativesOnly, knnSchema, predictKnns, type KnnModel } from './knn';
import { logisticSchema, predictLogistic, type LogisticModel } from './logistic';
import { naiveBayesSchema, predictNaiveBayes, type NaiveBayesModel } from './naive-bayes';
import { networkSchema, predictNetwork, type NetworkModel } from './network';
import { predictSvm, svmSchema, type SvmModel } from './svm';
import { predictTrees, treeModelSchema, type TreeModel } from './trees/ensemble';
import { predictSoftTree, softTreeSchema, type SoftTreeModel } from './trees/soft-tree';
import { countVotes, voteRules, type VoteRule } from './vote';

export type Model =
  | PipelineModel
  | ComplementModel
  | BlendModel
  | VoteModel
  | TreeModel
  | SoftTreeModel
  | NetworkModel
  | SvmModel
  | KnnModel
  | NaiveBayesModel
  | LogisticModel;

/** A fitted transformer, followed by the model that learned from its output. */
interface PipelineModel {
  readonly kind: 'pipeline';
  readonly transformer: keyof typeof savedTransformers;
  readonly state: unknown;
  readonly model: Model;
}

/** A model that scores the negative class, so that the positive class's score is one minus its own. */
interface ComplementModel {
  readonly kind: 'complement';
  readonly model: Model;
}

/** A weighted sum of other models' log-odds. */
interface BlendModel {
  readonly kind: 'blend';
  readonly bias: number;
  readonly members: readonly { readonly model: Model; readonly weight: number; readonly softening: number }[];
}

/** EKR's members, one for each cluster. */
interface VoteModel {
  readonly kind: 'vote';
  readonly rule: VoteRule;
  readonly members: readonly { readonly model: Model; readonly clusterSize: number }[];
}

interface ModelKind<M> {
  readonly schema: v.GenericSchema<unknown, M>;
  predict(model: M, columns: readonly Column[], rows: Int32Array): Float64Array;
  /** Adds the same scores to an ONNX graph. */
  toOnnx(model: M, graph: Graph, columns: readonly Tensor[]): Tensor;
}

const noOnnxForm = (name: string) => (): never => {
  throw new InputError('no-onnx-form', { name });
};

const innerModel = v.lazy(() => modelSchema);

const modelKinds: { readonly [Kind in Model['kind']]: ModelKind<Extract<Model, { kind: Kind }>> } = {
  trees: { schema: treeModelSchema, predict: predictTrees, toOnnx: treesToOnnx },
  'soft-tree': { schema: softTreeSchema, predict: predictSoftTree, toOnnx: softTreeToOnnx },
  network: { schema: networkSchema, predict: predictNetwork, toOnnx: networkToOnnx },
  svm: { schema: svmSchema, predict: predictSvm, toOnnx: noOnnxForm('an SVM') },
  knn: {
    schema: knnSchema,
    predict: (model, columns, rows) => predictKnns([model], columns, rows)[0],
    toOnnx: noOnnxForm('k-NN'),
  },
  'naive-bayes': { schema: naiveBayesSchema, predict: predictNaiveBayes, toOnnx: noOnnxForm('naive Bayes') },
  logistic: { schema: logisticSchema, predict: predictLogistic, toOnnx: logisticToOnnx },

  pipeline: {
    schema: v.variant(
      'transformer',
      (Object.keys(savedTransformers) as PipelineModel['transformer'][]).map((id) =>
        v.object({
          kind: v.literal('pipeline'),
          transformer: v.literal(id),
          state: savedTransformers[id].schema,
          model: innerModel,
        }),
      ),
    ),
    predict: ({ transformer, state, model }, columns, rows) =>
      predictScores(model, savedTransformers[transformer].apply(state, columns, rows), indices(rows.length)),
    toOnnx: ({ transformer, state, model }, graph, columns) =>
      transformer === 'text'
        ? noOnnxForm('free text')()
        : modelToOnnx(model, graph, transformerNamed(transformer).toOnnx(state, graph, columns)),
  },

  complement: {
    schema: v.object({ kind: v.literal('complement'), model: innerModel }),
    predict: ({ model }, columns, rows) => predictScores(model, columns, rows).map((score) => 1 - score),
    toOnnx: ({ model }, graph, columns) => graph.subtract(1, modelToOnnx(model, graph, columns)),
  },

  blend: {
    schema: v.object({
      kind: v.literal('blend'),
      bias: boundedNumber,
      members: v.array(
        v.object({ model: innerModel, weight: boundedNumber, softening: v.pipe(boundedNumber, v.minValue(1e-12)) }),
      ),
    }),
    predict({ bias, members }, columns, rows) {
      const scored = members.map((member) => ({ ...member, scores: predictScores(member.model, columns, rows) }));
      return blendScores(bias, scored, rows.length);
    },
    toOnnx({ bias, members }, graph, columns) {
      const scored = members.map((member) => ({ ...member, scores: modelToOnnx(member.model, graph, columns) }));
      return blendToOnnx(bias, scored, graph);
    },
  },

  vote: {
    schema: v.object({
      kind: v.literal('vote'),
      rule: v.picklist(voteRules),
      members: v.pipe(
        v.array(v.object({ model: innerModel, clusterSize: v.pipe(v.number(), v.safeInteger(), v.minValue(1)) })),
        v.minLength(1),
      ),
    }),
    predict({ rule, members }, columns, rows) {
      const models = members.map(({ model }) => model);
      const sizes = members.map(({ clusterSize }) => clusterSize);
      return countVotes(rule, predictEach(models, columns, rows), sizes);
    },
    toOnnx({ rule, members }, graph, columns) {
      const scores = members.map(({ model }) => modelToOnnx(model, graph, columns));
      return voteToOnnx(
        rule,
        scores,
        members.map(({ clusterSize }) => clusterSize),
        graph,
      );
    },
  },
};

export const modelSchema: v.GenericSchema<unknown, Model> = v.lazy(
  (input) =>
    Object.entries(modelKinds).find(([kind]) => kind === (input as Partial<Model> | null)?.kind)?.[1].schema ??
    v.never(),
);

/** Scores from 0 to 1, higher for the positive class. One half is the model's own boundary between the classes. */
export function predictScores(model: Model, columns: readonly Column[], rows: Int32Array): Float64Array {
  return (modelKinds[model.kind] as ModelKind<Model>).predict(model, columns, rows);
}

export function modelToOnnx(model: Model, graph: Graph, columns: readonly Tensor[]): Tensor {
  return (modelKinds[model.kind] as ModelKind<Model>).toOnnx(model, graph, columns);
}

/** EKR's k-NN members share their positive rows, which are then searched only once. */
function predictEach(models: readonly Model[], columns: readonly Column[], rows: Int32Array): Float64Array[] {
  const [first] = models;
  const likeFirst = (model: Model): model is KnnModel =>
    model.kind === 'knn' && first.kind === 'knn' && differInNegativesOnly(first, model);
  return models.every(likeFirst)
    ? predictKnns(models, columns, rows)
    : models.map((model) => predictScores(model, columns, rows));
}

const ROWS_PER_TASK = 32_768;

/** `predictScores`, spread over the executor's threads. */
export async function predictInParallel(
  model: Model,
  columns: readonly Column[],
  rows: Int32Array,
  executor: Executor,
): Promise<Float64Array> {
  const scores = new Float64Array(rows.length);
  await Promise.all(
    ranges(rows.length, ROWS_PER_TASK).map(async ({ start, end }) => {
      scores.set(await executor.run(predictScores, model, columns, rows.slice(start, end)), start);
    }),
  );
  return scores;
}
