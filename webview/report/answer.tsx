import type { VNode } from 'preact';
import { word } from '../../src/diagnostics/diagnostic';
import { findings } from '../../src/protocol/report/headline';
import type { Report } from '../../src/protocol/report/report';
import { Headline } from '../controls/header';
import { Notice } from '../controls/layout';
import { formatCount, formatShare } from '../format';

export function describeTarget({ dataset: { target, positiveLabel, positives, rows, classes } }: Report): string {
  if (classes.length > 2) return `${target}: ${classes.length} classes in ${formatCount(rows)} rows`;
  const amount = `${formatCount(positives)} of ${formatCount(rows)} rows (${formatShare(positives, rows)})`;
  return `${target} is “${positiveLabel}” in ${amount}`;
}

/**
 * The headline with its warnings.
 * @param remedy Shown beside the warning about target leakage.
 */
export function Answer({ report, remedy }: { report: Report; remedy?: VNode }): VNode {
  const all = findings(report);
  const leak = all.find(({ code }) => code === 'leakage');
  const doubts = all.filter((finding) => finding.severity === 'warning' && finding !== leak).map(word);
  return (
    <Headline sentences={all.filter(({ severity }) => severity === 'note').map(word)}>
      {leak && (
        <Notice kind="warning" action={remedy}>
          {word(leak)}
        </Notice>
      )}
      {[...doubts, ...report.warnings].map((doubt) => (
        <Notice kind="warning">{doubt}</Notice>
      ))}
    </Headline>
  );
}
