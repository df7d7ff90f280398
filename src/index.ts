export { evaluate, type EvaluateJobOptions } from './jobs/evaluate';
export { study, type StudyJobOptions } from './jobs/study';
export { train, type TrainJobOptions } from './jobs/train';
export { predict, type PredictedRow, type PredictJobOptions, type PredictSummary } from './jobs/predict';
export { balance, type BalancedRow, type BalanceJobOptions, type BalanceSummary } from './jobs/balance';
export type { JobControl, Progress, Source } from './jobs/job';

export { commandLine, type Shell } from './formats/command-line';
export { exportText, type ExportFormat } from './formats/export';
export { loadModel, saveModel } from './formats/model/model-file';
export type { SavedModel } from './formats/model/saved-model';
export { headline, rankedResults } from './formats/report/headline';
export { parseReportFile } from './formats/report/parse';
export type { Report, Study } from './formats/report/report';
export type { BinaryResult, FinishedResult, MethodResult } from './formats/report/result';
export { studyTable, type StudyTable } from './formats/report/study-table';
export type { EvaluateOptions } from './formats/run-options';

export { InputError } from './engine/data/errors';
export type { MetricId, Metrics } from './engine/evaluation/metric-catalog';
export type { Objective } from './engine/evaluation/objective';
