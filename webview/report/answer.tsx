import type { VNode } from 'preact';
import { giveAways, headline, noSkill, rankedResults } from '../../src/formats/report/headline';
import type { Report } from '../../src/formats/report/report';
import { Headline } from '../controls/headline';
import { Notice } from '../controls/layout';
import { leavingOut, RerunLink } from './rerun';

/** The headline, and every reason to doubt it. */
export function Answer({ report }: { report: Report }): VNode {
  const [leader] = rankedResults(report);
  const leak = giveAways(report);
  const guessing = leader && noSkill(report, leader);
  const sentences = headline(report).filter((sentence) => sentence !== leak && sentence !== guessing);
  const suspects = report.dataset.giveAways.map(({ name }) => name);
  const leaveOut = suspects.length < report.dataset.features.length && (
    <RerunLink report={report} change={leavingOut(report, suspects)}>
      {suspects.length > 1 ? 'Rerun without them' : 'Rerun without it'}
    </RerunLink>
  );
  return (
    <Headline sentences={sentences}>
      {leak && (
        <Notice kind="warning" action={leaveOut}>
          {leak}
        </Notice>
      )}
      {[guessing, ...report.warnings].map((warning) => warning && <Notice kind="warning">{warning}</Notice>)}
    </Headline>
  );
}
