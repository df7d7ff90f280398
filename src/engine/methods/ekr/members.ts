// EKR's third step: one learner for each cluster.
import type { Diagnostic } from '../../../diagnostics/diagnostic';
import { balanceOf, materialise, type Balance } from '../../dataset/resample';
import { trainSetOf, type TrainSet } from '../../dataset/train-set';
import { inlineExecutor, type Executor } from '../../executor';
import type { Configured } from '../../hyperparameters';
import type { Model } from '../../learners/model';
import { c45Params } from '../../learners/trees/params';
import { soften } from '../../learners/trees/soft-tree';
import { indices } from '../../math/arrays';
import type { Method } from '../method';
import { pipelineOf, resampledTrainSet } from '../pipeline';
import { capNotes, learn, type Learner } from '../plain-learners';
import { fitSingleTree } from '../single-tree';
import { clusterSubset, type ClusterRows } from './subsets';

/** The paper's learners. Each is fitted in one task, and measures distances as the clusters did. */
type PaperLearner = Learner | { readonly kind: 'c45' };
export type BaseLearner = PaperLearner | Configured<Method>;

interface Member {
  readonly model: Model;
  readonly clusterSize: number;
  /** The real rows that it learned from. */
  readonly rows: Int32Array;
  readonly balance?: Balance;
  readonly notes: readonly Diagnostic[];
}

/** A method that balances the classes itself gets whole clusters, so that each of its members can draw afresh. */
export const takesWholeClusters = (learner: BaseLearner): boolean => 'step' in learner && !!learner.step.balances;

/** It is null if the training rows hold none of the cluster. */
export function fitMember(
  trainSet: TrainSet,
  cluster: ClusterRows,
  learner: BaseLearner,
  executor: Executor,
): Promise<Member | null> {
  return 'step' in learner
    ? fitMethod(trainSet, cluster, learner, executor)
    : executor.run(fitPaperLearner, cluster, learner);
}

export async function fitPaperLearner(input: ClusterRows, learner: PaperLearner): Promise<Member | null> {
  const { encoding, seed } = input;
  const subset = clusterSubset(input);
  if (!subset) return null;
  const data = materialise(input.data, subset);
  const rows = indices(data.labels.length);
  const model =
    learner.kind === 'c45'
      ? soften(await fitSingleTree(trainSetOf(data, rows, seed), { rows }, c45Params, inlineExecutor), data.columns)
      : learn({ data, rows, encoding, seed }, learner);
  const balance = balanceOf(input.data.labels, subset);
  const notes = learner.kind === 'c45' ? [] : capNotes(learner, balance);
  return { model, clusterSize: subset.clusterSize, rows: subset.rows, balance, notes };
}

async function fitMethod(
  trainSet: TrainSet,
  cluster: ClusterRows,
  method: Configured<Method>,
  executor: Executor,
): Promise<Member | null> {
  const subset = await executor.run(clusterSubset, cluster);
  if (!subset) return null;
  const own = await executor.run(resampledTrainSet, trainSet, subset);
  const {
    model,
    balance = balanceOf(trainSet.data.labels, subset),
    notes = [],
  } = await pipelineOf({ method }).fit(own, executor);
  return { model, clusterSize: subset.clusterSize, rows: subset.rows, balance, notes };
}
