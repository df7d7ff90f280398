import type { VNode } from 'preact';
import { nameOf } from '../../src/protocol/report/headline';
import type { Report } from '../../src/protocol/report/report';
import { Section, Table } from '../controls/layout';
import { Term } from '../controls/tooltip';
import { formatChange, formatP, withDecimals } from '../format';

const tests = {
  jackknife: 'A paired test whose variance is the jackknife’s over the test rows',
  'corrected-t': 'The corrected resampled t-test, which allows for splits that share rows',
  'paired-bootstrap': 'A paired bootstrap of the test rows',
};

const head = [
  'Against',
  <Term means="The leader’s average precision less this method’s.">Lead</Term>,
  <Term means="How often chance alone gives a gap this large. Under 0.05 counts as clear.">Chance</Term>,
  'Verdict',
];

export function Significance({ report }: { report: Report }): VNode | null {
  const { comparison } = report;
  if (!comparison?.against.length) return null;
  return (
    <Section
      title={`Does ${nameOf(report, comparison.leader)} really lead?`}
      lead={`${tests[comparison.test]}, with Holm’s correction because the leader was picked on these same scores.`}
    >
      <Table label="Significance" head={head}>
        {comparison.against.map(({ id, difference, p, beaten }) => (
          <tr>
            <th scope="row">{nameOf(report, id)}</th>
            <td>{formatChange(difference)}</td>
            <td>{p === null ? '–' : formatP(p)}</td>
            <td>{beaten ? <strong>Clearly ahead</strong> : 'Could be chance'}</td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}

export function AccuracyTests({ report }: { report: Report }): VNode | null {
  const { comparison } = report;
  if (!comparison?.against.length) return null;
  return (
    <Section
      title="z-test on accuracy"
      lead="The KDE paper’s two-proportion test. It is uncorrected, and accuracy favours flagging nothing."
    >
      <Table label="z-test on accuracy" head={[`${nameOf(report, comparison.leader)} against`, 'z', 'Chance']}>
        {comparison.against.map(({ id, accuracyTest: { z, p } }) => (
          <tr>
            <th scope="row">{nameOf(report, id)}</th>
            <td>{z === null ? '–' : withDecimals(z, 2)}</td>
            <td>{p === null ? '–' : formatP(p)}</td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}
