import type { VNode } from 'preact';
import { word, type Code } from '../../src/diagnostics/diagnostic';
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
 * @param remedies Shown beside the warnings that have these codes.
 * @param also More warnings, for a page that has no list of checks.
 */
export function Answer({
  report,
  remedies = {},
  also = [],
}: {
  report: Report;
  remedies?: Partial<Record<Code, VNode>>;
  also?: string[];
}): VNode {
  const all = findings(report);
  return (
    <Headline sentences={all.filter(({ severity }) => severity === 'note').map(word)}>
      {all
        .filter(({ severity }) => severity === 'warning')
        .map((doubt) => (
          <Notice kind="warning" action={remedies[doubt.code]}>
            {word(doubt)}
          </Notice>
        ))}
      {also.map((doubt) => (
        <Notice kind="warning">{doubt}</Notice>
      ))}
    </Headline>
  );
}
