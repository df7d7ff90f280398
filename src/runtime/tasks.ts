import { findDominantColumn } from '../engine/checks/dominance';
import { examineColumns } from '../engine/checks/features';
import { measureHistory } from '../engine/checks/history-gain';
import { interpolatedRows, spaceOfInterpolation } from '../engine/checks/interpolation';
import { scoreSplit } from '../engine/checks/split-choice';
import { chooseRows } from '../engine/checks/usable-rows';
import { scoreClusterings, seededStarts } from '../engine/clustering/choose-k';
import { kMeans } from '../engine/clustering/k-means';
import { findDuplicates } from '../engine/dataset/duplicates';
import type { Task } from '../engine/executor';
import { partialDependence } from '../engine/explain/effects';
import { measureDrops } from '../engine/explain/importance';
import { oddsRatios } from '../engine/explain/odds-ratios';
import { shapleyValues } from '../engine/explain/shapley';
import { binColumns } from '../engine/features/binner';
import { encoder } from '../engine/features/encoder';
import { crossFitText } from '../engine/features/text/text-scores';
import { topWords } from '../engine/features/text/top-words';
import { predictScores } from '../engine/learners/model';
import { drawFirstMember, growMembers } from '../engine/methods/bagging';
import { resampledTrainSet, transformTrainSet } from '../engine/methods/pipeline';
import { learn } from '../engine/methods/plain-learners';
import { methods } from '../engine/methods/registry';
import { growTree } from '../engine/methods/single-tree';
import { gainCurve } from '../engine/metrics/gain';
import { estimateMetrics } from '../engine/metrics/intervals';
import { measurePerformance } from '../engine/metrics/performance';
import { scoreFold } from '../engine/metrics/score';
import { meanLeaveOneOut } from '../engine/metrics/significance';
import { compareSubgroups } from '../engine/metrics/subgroups';
import { searchAround } from '../engine/sampling/neighbourhood';
import { findOrderings } from '../engine/sampling/orderings';
import { drawResample, samplers } from '../engine/sampling/registry';
import { classify, decideOnHeldOut } from '../engine/validation/classifier';
import { predictChunks } from '../io/model/predict-source';
import { hashFile } from '../io/parquet/hash';
import { scanChunk } from '../io/table/read-table';

/** Every function that an executor may be given. A worker is told which one to run by its position in this list. */
export const tasks: readonly Task[] = [
  // Reading and predicting
  scanChunk,
  hashFile,
  predictChunks,
  classify,
  // Preparing a dataset
  chooseRows,
  examineColumns,
  findDuplicates,
  // Checks
  spaceOfInterpolation,
  interpolatedRows,
  scoreSplit,
  findDominantColumn,
  measureHistory,
  topWords,
  // Pipelines and their shared steps
  encoder.fit,
  binColumns,
  transformTrainSet,
  crossFitText,
  searchAround,
  findOrderings,
  drawResample,
  resampledTrainSet,
  seededStarts,
  kMeans,
  scoreClusterings,
  // Learners that several methods use
  learn,
  growTree,
  growMembers,
  drawFirstMember,
  // Validation
  predictScores,
  decideOnHeldOut,
  scoreFold,
  meanLeaveOneOut,
  measureDrops,
  estimateMetrics,
  measurePerformance,
  gainCurve,
  compareSubgroups,
  partialDependence,
  shapleyValues,
  oddsRatios,
  ...[...methods, ...samplers].flatMap((owner) => owner.tasks ?? []),
];
