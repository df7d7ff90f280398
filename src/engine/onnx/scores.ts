// The ONNX forms of the linear model and the network, and of the rules that combine and calibrate scores.
import { widthOf } from '../features/encoder';
import { LOG_ODDS_TAIL } from '../learners/learner';
import type { LogisticModel } from '../learners/logistic';
import { HIDDEN, type NetworkModel } from '../learners/network';
import { dissentAllowed, type VoteRule } from '../learners/vote';
import { sum } from '../math/statistics';
import { CALIBRATION, type Calibration } from '../metrics/calibration';
import { linearMap, withLogTails } from './features';
import { doubleConstant, integerConstant, type Graph, type Tensor } from './graph';

const scoreOf = (graph: Graph, logOdds: Tensor): Tensor =>
  graph.sigmoid(withLogTails(graph, logOdds, LOG_ODDS_TAIL, 2));

export function logisticToOnnx(
  { encoding, weights, bias }: LogisticModel,
  graph: Graph,
  columns: readonly Tensor[],
): Tensor {
  return scoreOf(graph, graph.add(linearMap(encoding, weights, 1, graph, columns), bias));
}

export function networkToOnnx({ encoding, weights }: NetworkModel, graph: Graph, columns: readonly Tensor[]): Tensor {
  const biases = widthOf(encoding) * HIDDEN;
  const outputs = biases + HIDDEN;
  const sums = linearMap(encoding, weights.subarray(0, biases), HIDDEN, graph, columns);
  const hidden = graph.op('Max', [graph.add(sums, doubleConstant(weights.subarray(biases, outputs))), 0]);
  return scoreOf(graph, graph.add(graph.times(hidden, weights.subarray(outputs, -1)), weights[weights.length - 1]));
}

export function blendToOnnx(
  bias: number,
  members: readonly { scores: Tensor; weight: number; softening: number }[],
  graph: Graph,
): Tensor {
  const terms = members.map(({ scores, weight, softening }) => {
    const odds = graph.divide(graph.add(scores, softening), graph.add(graph.subtract(1, scores), softening));
    return graph.multiply(graph.log(odds), weight);
  });
  return scoreOf(graph, graph.add(bias, ...terms));
}

export function voteToOnnx(rule: VoteRule, members: readonly Tensor[], clusterSizes: number[], graph: Graph): Tensor {
  if (rule === 'soft') {
    const against = graph.add(...members.map((scores, m) => graph.divide(clusterSizes[m], scores)));
    return graph.op('Min', [1, graph.divide(sum(clusterSizes), against)]);
  }
  const deciding = dissentAllowed(rule, members.length);
  return graph.pick(graph.op('TopK', [graph.join(members), integerConstant([deciding + 1])], { largest: 0 }), [
    deciding,
  ]);
}

export function calibrationToOnnx({ intercept, weights }: Calibration, graph: Graph, scores: Tensor): Tensor {
  const { epsilon, leastScore, leastRest, minWeight, plainLogOdds } = CALIBRATION;
  const rest = graph.op('Max', [0, graph.subtract(1, scores)]);
  const ratio = graph.log(graph.divide(graph.add(scores, leastScore), graph.add(rest, leastRest)));
  // ONNX Runtime has no inverse hyperbolic sine for doubles.
  const root = graph.op('Sqrt', [graph.add(graph.multiply(ratio, ratio), 1)]);
  const asinh = graph.multiply(graph.sign(ratio), graph.log(graph.add(graph.abs(ratio), root)));
  const terms = graph.join([graph.log(graph.add(scores, epsilon)), graph.log(graph.add(rest, epsilon)), asinh]);
  const logOdds = graph.add(intercept, graph.times(terms, [weights[0], -weights[1], weights[2] + minWeight]));
  const bound = graph.where(graph.greater(0, logOdds), plainLogOdds.low, plainLogOdds.high);
  const compressed = graph.multiply(bound, graph.subtract(2, graph.divide(bound, logOdds)));
  return graph.sigmoid(graph.where(graph.greater(graph.divide(logOdds, bound), 1), compressed, logOdds));
}
