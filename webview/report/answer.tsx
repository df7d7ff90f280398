import type { VNode } from 'preact';
import { headline } from '../../src/formats/report/headline';
import type { Report } from '../../src/formats/report/report';
import { Notice } from '../controls/layout';
import { leavingOut, RerunLink } from './rerun';

/** The headline, and every reason to doubt it. */
export function Answer({ report }: { report: Report }): VNode {
  const [answer, ...rest] = headline(report);
  const giveAways = report.dataset.giveAways.map(({ name }) => name);
  // The sentence that names give-away columns comes straight after the answer.
  const leak = giveAways.length > 0 ? rest.shift() : undefined;
  const leaveOut = giveAways.length < report.dataset.features.length && (
    <RerunLink report={report} change={leavingOut(report, giveAways)}>
      {giveAways.length > 1 ? 'Rerun without them' : 'Rerun without it'}
    </RerunLink>
  );
  return (
    <div class="answer">
      <p class="headline" aria-live="polite">
        {answer}
      </p>
      {leak && (
        <Notice kind="warning" action={leaveOut}>
          {leak}
        </Notice>
      )}
      {rest.length > 0 && <p class="muted">{rest.join(' ')}</p>}
      {report.warnings.map((warning) => (
        <Notice kind="warning">{warning}</Notice>
      ))}
    </div>
  );
}
