// The messages between the editor and a report's page, and the formats that the page can ask to export.
import type { MetricId } from '../engine/metrics/catalog';
import type { Objective } from '../engine/metrics/objective';
import type { ModelRequest, ModelView } from './model-page';
import type { LaterOptions } from './report/gain';
import type { Report, Study } from './report/report';
import type { EvaluateOptions } from './run-options';

/** What the page draws. The host posts one of these once the page is ready, and again whenever it changes. */
export type View =
  | { kind: 'waiting'; title: string }
  | { kind: 'error'; title: string; message: string }
  | { kind: 'report'; report: Report }
  | { kind: 'summary'; report: Report }
  | { kind: 'study'; study: Study }
  | { kind: 'comparison'; reports: [Report, Report] }
  | ModelView;

/** What the page may ask of the editor. An exported page has no editor and hides the controls that need one. */
export interface Requests {
  ready: null;
  cancel: null;
  /** Run again with these options in place of the report's own. */
  rerun: { options: EvaluateOptions };
  /** Choose new options, starting from the report's own. */
  changeOptions: null;
  openLine: { line: number };
  /** Open the report of one of a study's data sets. */
  openSet: { index: number };
  train: { method: string; optimize?: Objective };
  copyCommand: null;
  export: { format: ExportFormat; metric?: MetricId };
  saveChart: { fileName: string; base64: string };
  /** Work out the gain and the subgroups for these options, and record them in the report. */
  choose: LaterOptions;
  list: { method: string; from: number; reasons: boolean };
  /** Save the list of the method `listOf` or, without one, every row's scores. */
  saveScores: { listOf?: string };
}

export const LIST_PAGE_ROWS = 10;

export interface ListedRow {
  readonly line: number;
  /** Its cell in the page's `nameColumn`. */
  readonly name?: string;
  readonly day?: string;
  readonly probability: number;
  readonly value?: number;
  readonly expectedGain: number;
  readonly outcome: string;
  readonly reasons?: string[];
}

/** A part of the list of rows to act on. It is read from the table on demand, and is no part of the report. */
export interface ListPage {
  readonly from: number;
  readonly total: number;
  /** The column that identifies a row, if the table has one. */
  readonly nameColumn?: string;
  readonly rows: ListedRow[];
}

/** How a request that has an `id` ended. It has neither an output nor an error if the user cancelled it. */
export interface RequestOutcome<Output = unknown> {
  readonly output?: Output;
  readonly error?: string;
}

export type ToHost =
  { [Name in keyof Requests]: { name: Name; input: Requests[Name]; id?: string } }[keyof Requests] | ModelRequest;
export type ToPage =
  | { type: 'view'; view: View }
  /** A `View` as UTF-8 JSON, which the editor passes on from the engine's process without the cost of parsing it. */
  | { type: 'packedView'; json: Uint8Array }
  | { type: 'progress'; fraction: number; message: string }
  /** Whether the run's scores are kept, so that `choose`, `list` and `saveScores` can be asked. It precedes the view. */
  | { type: 'scoresKept'; kept: boolean }
  | { type: 'reply'; error?: string }
  | ({ type: 'outcome'; id: string } & RequestOutcome);

export type ExportFormat = 'json' | 'html' | 'summary' | 'markdown' | 'csv' | 'latex';

export const exportFormats: Record<ExportFormat, { name: string; description: string; only?: 'report' | 'study' }> = {
  html: { name: 'HTML page', description: 'One file that opens in any browser' },
  summary: { name: 'Summary', description: 'One printable page, in plain words', only: 'report' },
  markdown: { name: 'Markdown', description: 'The findings and the table' },
  csv: { name: 'CSV', description: 'The table, for a spreadsheet', only: 'study' },
  latex: { name: 'LaTeX', description: 'The table, for a paper', only: 'study' },
  json: { name: 'JSON', description: 'The report file, which EvenKeel reopens' },
};

export function formatsFor(kind: 'report' | 'study' | 'check' | 'comparison'): ExportFormat[] {
  if (kind === 'comparison') return ['html'];
  return (Object.keys(exportFormats) as ExportFormat[]).filter((id) => (exportFormats[id].only ?? kind) === kind);
}
