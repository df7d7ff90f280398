export { evaluate, type EvaluateJobOptions } from './jobs/evaluate';
export { study, type StudyJobOptions } from './jobs/study';
export { train, type TrainJobOptions } from './jobs/train';
export { predict, type PredictedRow, type PredictJobOptions, type PredictSummary } from './jobs/predict';
export { balance, type BalancedRow, type BalanceJobOptions, type BalanceSummary } from './jobs/balance';
export { check, type CheckJobOptions } from './jobs/check';
export type { ModelCheck } from './protocol/report/model-check';
export { exportOnnx } from './jobs/export';
export { readRow, type RowCells } from './jobs/read-row';
export type { JobControl, Progress } from './jobs/control';
export type { Columns } from './io/memory';
export type { Source } from './io/formats';

export { commandLine, type Shell } from './protocol/command-line';
export { exportText } from './io/report/report-file';
export type { ExportFormat } from './protocol/page';
export { loadModel, saveModel } from './io/model/model-file';
export type { SavedModel } from './io/model/model-file';
export { headline, rankedResults } from './protocol/report/headline';
export { parseReportFile, parseResultFile } from './io/report/report-file';
export type { Report, Study } from './protocol/report/report';
export type { BinaryResult, FinishedResult, MethodResult } from './protocol/report/result';
export { studyTable, type StudyTable } from './protocol/report/study-table';
export type { EvaluateOptions } from './protocol/run-options';

export { InputError, type Diagnostic } from './diagnostics/diagnostic';
export type { MetricId, Metrics } from './engine/metrics/catalog';
export type { Objective } from './engine/metrics/objective';
