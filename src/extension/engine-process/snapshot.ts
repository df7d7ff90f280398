// What the engine's process sends to the extension host about a report or a study, and when it sends it.
import { basename } from 'node:path';
import { formatFigure } from '../../diagnostics/wording';
import type { SavedResult } from '../../io/report/report-file';
import type { View } from '../../protocol/page';
import { headline, rankedResults } from '../../protocol/report/headline';
import type { ModelCheck } from '../../protocol/report/model-check';
import { rowsHaveLines, type Report, type Study } from '../../protocol/report/report';
import type { MethodResult } from '../../protocol/report/result';
import { studyTable } from '../../protocol/report/study-table';
import type { EvaluateOptions } from '../../protocol/run-options';

/**
 * Each update is followed by a pause in proportion to its size, so that a large study spends little time sending them.
 */
const BYTES_PER_MS = 10_000;

/** A file as it was when it was read or written. */
export interface RecordedFile {
  readonly name: string;
  readonly path?: string;
  readonly sha256?: string;
  readonly unsaved?: boolean;
}

/** All that the host needs to know of a report or a study. */
export interface Summary {
  readonly kind: 'report' | 'study' | 'check';
  readonly title?: string;
  readonly createdAt: string;
  readonly status: Report['status'];
  readonly options: EvaluateOptions;
  /** A report has one source, and a study has one for each data set. */
  readonly sources: readonly RecordedFile[];
  readonly test?: RecordedFile;
  /** The best method and its average precision. */
  readonly best?: string;
  readonly headline?: string;
  /** Whether any feature seems to leak the target, which would inflate that score. */
  readonly hasLeakage?: boolean;
  readonly rowsHaveLines?: boolean;
  /** Only a check has these. */
  readonly model?: RecordedFile;
  readonly past?: RecordedFile;
  readonly holdsUp?: boolean | null;
}

export interface Snapshot {
  readonly summary: Summary;
  /** The page's `View` as UTF-8 JSON, which the host passes on without spending time on parsing it. */
  readonly packedView: Uint8Array;
}

/** The current state of a run. The extension host saves it, so that it outlives a crash of the engine. */
export interface Update extends Snapshot {
  readonly fileContent: Uint8Array;
}

type Document = Report | Study;

/** Runs `job`, sending its document as it fills in and when it has finished or stopped. */
export async function publishing(
  send: (update: Update) => void,
  job: (onUpdate: (document: Document) => void) => Promise<Document>,
): Promise<void> {
  let latest: Document | undefined;
  let timer: NodeJS.Timeout | undefined;
  let nextTime = 0;

  function publish(document: Document): void {
    const fileContent = pack(document);
    send({ ...snapshotOf(document), fileContent });
    nextTime = performance.now() + fileContent.length / BYTES_PER_MS;
  }

  try {
    latest = await job((document) => {
      latest = document;
      clearTimeout(timer);
      const pause = nextTime - performance.now();
      if (pause > 0) timer = setTimeout(publish, pause, document);
      else publish(document);
    });
  } finally {
    clearTimeout(timer);
    if (latest) publish(latest.status === 'running' ? { ...latest, status: 'stopped' } : latest);
  }
}

/** @param other A second report to set beside the first. */
export function snapshotOf(document: SavedResult, other?: Report): Snapshot {
  return {
    summary: summarize(document),
    packedView: pack(viewOf(document, other)),
  };
}

export function summarize(document: SavedResult): Summary {
  if (document.format === 'evenkeel-check') return summarizeCheck(document);
  const { title, createdAt, status, options } = document;
  const common = { title, createdAt, status, options, test: testFileOf(document) };
  if (document.format === 'evenkeel-report') {
    const leader = rankedResults(document).at(0);
    const best = leader && `${leader.name} ${formatFigure(leader.metrics.averagePrecision)}`;
    const findings = {
      best,
      headline: headline(document).join(' '),
      rowsHaveLines: rowsHaveLines(document),
      hasLeakage: document.dataset.giveAways.length > 0,
    };
    return { ...common, kind: 'report', sources: [document.source], ...findings };
  }
  const ranked = studyTable(document, 'averagePrecision').methods.filter(({ meanRank }) => meanRank !== null);
  const leader = ranked.sort((a, b) => Number(a.meanRank) - Number(b.meanRank)).at(0);
  const sources = document.sets.map(({ path, report }) => ({
    name: basename(path),
    path,
    sha256: report?.source.sha256,
  }));
  return { ...common, kind: 'study', sources, best: leader && `${leader.name} ${formatFigure(leader.mean)}` };
}

function summarizeCheck(check: ModelCheck): Summary {
  const { title, createdAt, options, source, model, past, holdsUp, verdict } = check;
  return {
    kind: 'check',
    status: 'complete',
    title,
    createdAt,
    options,
    sources: [source],
    model: { name: model.name, path: model.path },
    past,
    holdsUp,
    headline: verdict,
  };
}

/** Reports from 0.2.0 record only the test file's path. */
function testFileOf(document: Document): RecordedFile | undefined {
  const reports = document.format === 'evenkeel-report' ? [document] : document.sets.flatMap((set) => set.report ?? []);
  const path = document.options.test;
  return path === undefined ? undefined : (reports.at(0)?.testSource ?? { name: basename(path), path });
}

const pack = (value: object): Uint8Array => new TextEncoder().encode(JSON.stringify(value));

function viewOf(document: SavedResult, other?: Report): View {
  if (document.format === 'evenkeel-check') return { kind: 'check', check: document };
  if (document.format === 'evenkeel-report') {
    return other ? { kind: 'comparison', reports: [document, other] } : { kind: 'report', report: document };
  }
  const sets = document.sets.map(({ report, ...set }) => ({
    ...set,
    report: report && { ...report, methods: report.methods.map(withoutCharts) },
  }));
  return { kind: 'study', study: { ...document, sets } };
}

/** Drops the chart data, which a study's page does not use. Each set's full report is loaded when it is opened. */
function withoutCharts(result: MethodResult): MethodResult {
  if (result.status !== 'done') return result;
  if (result.task === 'multi-class') return { ...result, classes: [] };
  return { ...result, splits: [], projection: undefined, details: undefined };
}
