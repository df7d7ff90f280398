// One printable page for someone who decides on a model and did not make it. It names no metric.
import type { VNode } from 'preact';
import { warning, word } from '../../src/diagnostics/diagnostic';
import { checksOf, type Check } from '../../src/protocol/report/checks';
import { backTest, capacityPoint } from '../../src/protocol/report/gain';
import { isGuessing, rankedResults } from '../../src/protocol/report/headline';
import type { Report } from '../../src/protocol/report/report';
import { isScoreColumn, type FinishedResult } from '../../src/protocol/report/result';
import { Header, Headline } from '../controls/header';
import { Icon, Notice, Section, Table, Tiles } from '../controls/layout';
import { RunStatus } from '../controls/run';
import { countOf, formatAmount, formatCount, formatDate, formatPercent, formatShare, inOrder } from '../format';
import { GainTable } from '../report/acting';
import { describeTarget } from '../report/answer';

const MOST_DRIVERS = 5;

export function SummaryPage({ report }: { report: Report }): VNode {
  const ranked = rankedResults(report);
  const leader = ranked.at(0);
  return (
    <div class="summary stack roomy">
      <Header
        title={report.title ?? report.source.name}
        facts={[describeTarget(report), formatDate(report.createdAt)]}
      />
      <RunStatus run={report} />
      {leader ? <Outcome report={report} leader={leader} /> : <p>No method finished.</p>}
      {leader && <Gain report={report} leader={leader} />}
      <Drivers report={report} effects={ranked.find(({ effects }) => effects)?.effects} />
      <Section title="Can it be trusted?">
        <div class="checks">
          <ul>
            {trustOf(report).map(({ severity, text }) => (
              <li class={severity}>
                <Icon kind={severity} />
                <p>{inOrder(text)}</p>
              </li>
            ))}
          </ul>
        </div>
      </Section>
    </div>
  );
}

interface Props {
  report: Report;
  leader: FinishedResult;
}

function trustOf(report: Report): Check[] {
  const rows =
    report.validation.scheme === 'time'
      ? 'rows from later than those that it learned from'
      : 'rows that it had not learned from';
  const [leader] = rankedResults(report);
  const tested: Check =
    leader && isScoreColumn(leader)
      ? {
          severity: 'warning',
          text: 'These scores come from another tool. If it learned from these rows, the figures flatter it.',
        }
      : { severity: 'passed', text: `The model was tested on ${rows}.` };
  return [tested, ...checksOf(report).filter(({ severity }) => severity !== 'note')];
}

function Outcome({ report, leader }: Props): VNode {
  const { target, positiveLabel } = report.dataset;
  const { tp, fp, fn, tn } = leader.confusion;
  const rows = tp + fp + fn + tn;
  const answer = `The model found ${formatCount(tp)} of the ${countOf(tp + fn, 'tested row')} where ${target} is “${positiveLabel}”, with ${countOf(fp, 'false alarm')}.`;
  const tiles = [
    { name: 'Found', value: formatShare(tp, tp + fn), detail: `It missed the other ${formatCount(fn)}.` },
    {
      name: 'Right when it flags a row',
      value: formatShare(tp, tp + fp),
      detail: `Picking at random is right ${formatShare(tp + fn, rows)} of the time.`,
    },
    {
      name: 'Rows flagged',
      value: formatShare(tp + fp, rows),
      detail: `That is ${formatCount(tp + fp)} of ${formatCount(rows)}.`,
    },
  ];
  return (
    <>
      <Headline sentences={[answer]}>
        {isGuessing(leader, report.validation.noSkill) && <Notice kind="warning">{word(warning('no-skill'))}</Notice>}
      </Headline>
      <Tiles tiles={tiles} />
    </>
  );
}

function Gain({ report: { options, dataset }, leader: { gain: curve } }: Props): VNode | null {
  if (!curve) return null;
  const { valueColumn, actionCost = 0, successRate = 1 } = options;
  const worth = valueColumn === undefined ? '1' : `its ${valueColumn}`;
  return (
    <Section
      title="What acting would have gained"
      lead={`Each “${dataset.positiveLabel}” row is worth ${worth}. Acting is assumed to cost ${formatAmount(actionCost)} a row and to work ${formatPercent(successRate)} of the time. The range under the gain allows for chance.`}
    >
      <GainTable
        curve={curve}
        test={backTest(curve, capacityPoint(curve, options), options)}
        label={dataset.positiveLabel}
      />
    </Section>
  );
}

function Drivers({ report, effects }: { report: Report; effects: FinishedResult['effects'] }): VNode | null {
  if (!effects?.length) return null;
  return (
    <Section
      title="What it goes by"
      lead={`The chance of “${report.dataset.positiveLabel}”, other things being equal. These are associations, not causes.`}
    >
      <Table label="Main drivers" head={['Column', 'Most likely at', 'Least likely at']}>
        {effects.slice(0, MOST_DRIVERS).map(({ name, points }) => {
          const sorted = points.toSorted((a, b) => b.probability - a.probability);
          return (
            <tr>
              <th scope="row">{name}</th>
              {[sorted[0], sorted.at(-1)!].map(({ label, probability }) => (
                <td>
                  {inOrder(label)} <span class="muted">({formatPercent(probability)})</span>
                </td>
              ))}
            </tr>
          );
        })}
      </Table>
    </Section>
  );
}
