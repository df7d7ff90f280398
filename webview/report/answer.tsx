import type { VNode } from 'preact';
import { giveAways, headline, noSkill, rankedResults } from '../../src/protocol/report/headline';
import type { Report } from '../../src/protocol/report/report';
import { Headline } from '../controls/headline';
import { Notice } from '../controls/layout';
import { formatCount, formatShare } from '../format';

export function describeTarget({ dataset: { target, positiveLabel, positives, rows, classes } }: Report): string {
  if (classes.length > 2) return `${target}: ${classes.length} classes in ${formatCount(rows)} rows`;
  const amount = `${formatCount(positives)} of ${formatCount(rows)} rows (${formatShare(positives, rows)})`;
  return `${target} is “${positiveLabel}” in ${amount}`;
}

/** The headline, and every reason to doubt it. @param remedy Stands beside the warning about give-aways. */
export function Answer({ report, remedy }: { report: Report; remedy?: VNode }): VNode {
  const [leader] = rankedResults(report);
  const leak = giveAways(report);
  const guessing = leader && noSkill(report, leader);
  const sentences = headline(report).filter((sentence) => sentence !== leak && sentence !== guessing);
  return (
    <Headline sentences={sentences}>
      {leak && (
        <Notice kind="warning" action={remedy}>
          {leak}
        </Notice>
      )}
      {[guessing, ...report.warnings].map((warning) => warning && <Notice kind="warning">{warning}</Notice>)}
    </Headline>
  );
}
