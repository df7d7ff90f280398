import type { VNode } from 'preact';
import { leavingOut } from '../../src/protocol/option-changes';
import type { Report } from '../../src/protocol/report/report';
import type { EvaluateOptions } from '../../src/protocol/run-options';
import { editor, request } from '../host';

/** Runs the report again with some options changed. An option set to undefined returns to its default. */
export function rerun({ options }: Report, change: EvaluateOptions): void {
  request('rerun', { options: { ...options, ...change } });
}

interface Props {
  report: Report;
  change: EvaluateOptions;
  /** Names what the link acts on, so that a screen reader can tell apart links that have the same text. */
  subject?: string;
  children: string;
}

/** A link that changes some options and runs again. It is hidden in an exported page. */
export function RerunLink({ report, change, subject, children }: Props): VNode | null {
  if (!editor) return null;
  return (
    <button class="link" aria-label={subject && `${children}: ${subject}`} onClick={() => rerun(report, change)}>
      {children}
    </button>
  );
}

export function RerunWithoutLeaks({ report }: { report: Report }): VNode | null {
  const suspects = report.dataset.giveAways.map(({ name }) => name);
  if (suspects.length === report.dataset.features.length) return null;
  return (
    <RerunLink report={report} change={leavingOut(report.options, suspects)}>
      {suspects.length > 1 ? 'Rerun without them' : 'Rerun without it'}
    </RerunLink>
  );
}
