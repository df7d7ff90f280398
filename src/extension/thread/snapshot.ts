import { formatFigure } from '../../diagnostics/wording';
import type { View } from '../../protocol/page';
import { headline, rankedResults } from '../../protocol/report/headline';
import type { Report, Study } from '../../protocol/report/report';
import type { MethodResult } from '../../protocol/report/result';
import { studyTable } from '../../protocol/report/study-table';
import type { EvaluateOptions } from '../../protocol/run-options';

export interface DataSource {
  readonly name: string;
  readonly path?: string;
  readonly sha256?: string;
  readonly unsaved?: boolean;
}

/** All that the host needs to know of a report or a study. */
export interface Summary {
  readonly kind: 'report' | 'study';
  readonly title?: string;
  readonly createdAt: string;
  readonly status: Report['status'];
  readonly options: EvaluateOptions;
  /** One for a report, and one per set for a study. */
  readonly sources: readonly DataSource[];
  /** The best method and its average precision. */
  readonly best?: string;
  readonly headline?: string;
  /** Whether that figure rests on columns that seem to give the target away. */
  readonly givenAway?: boolean;
}

export interface Snapshot {
  readonly summary: Summary;
  /** The page's `View` as UTF-8 JSON, which the host passes on without spending time on parsing it. */
  readonly packedView: Uint8Array;
}

export function summarize(document: Report | Study): Summary {
  const { title, createdAt, status, options } = document;
  const common = { title, createdAt, status, options };
  if (document.format === 'evenkeel-report') {
    const leader = rankedResults(document).at(0);
    const best = leader && `${leader.name} ${formatFigure(leader.metrics.averagePrecision)}`;
    const findings = { best, headline: headline(document).join(' '), givenAway: document.dataset.giveAways.length > 0 };
    return { ...common, kind: 'report', sources: [document.source], ...findings };
  }
  const ranked = studyTable(document, 'averagePrecision').methods.filter(({ meanRank }) => meanRank !== null);
  const leader = ranked.sort((a, b) => Number(a.meanRank) - Number(b.meanRank)).at(0);
  const sources = document.sets.map(({ name, path, report }) => ({ name, path, sha256: report?.source.sha256 }));
  return { ...common, kind: 'study', sources, best: leader && `${leader.name} ${formatFigure(leader.mean)}` };
}

export const pack = (value: object): Uint8Array => new TextEncoder().encode(JSON.stringify(value));

/** @param other A second report to set beside the first. */
export function snapshotOf(document: Report | Study, other?: Report): Snapshot {
  return {
    summary: summarize(document),
    packedView: pack(viewOf(document, other)),
  };
}

function viewOf(document: Report | Study, other?: Report): View {
  if (document.format === 'evenkeel-report') {
    return other ? { kind: 'comparison', reports: [document, other] } : { kind: 'report', report: document };
  }
  const sets = document.sets.map(({ report, ...set }) => ({
    ...set,
    report: report && { ...report, methods: report.methods.map(withoutCharts) },
  }));
  return { kind: 'study', study: { ...document, sets } };
}

/** A study's page shows only figures, and each set's report opens in a tab of its own. */
function withoutCharts(result: MethodResult): MethodResult {
  if (result.status !== 'done') return result;
  if (result.task === 'multi-class') return { ...result, classes: [] };
  return { ...result, splits: [], projection: undefined, details: undefined };
}
