import type { ComponentChildren, VNode } from 'preact';
import { unsetting, withNames, withoutNames } from '../../src/protocol/option-changes';
import type { Report } from '../../src/protocol/report/report';
import { splittingBy } from '../../src/protocol/split-options';
import { Facts, Section } from '../controls/layout';
import { countOf, formatCount, formatShare } from '../format';
import { editor, request } from '../host';
import { Columns } from './columns';
import { Reading } from './reading';
import { RerunLink } from './rerun';

type Fact = [string, ComponentChildren];

const noSplitColumn = unsetting(({ kind, section }) => kind === 'column' && section === 'Splits');

/** The table as it was understood, and every decision made about it. */
export function DataTab({ report }: { report: Report }): VNode {
  const { excluded } = report.dataset;
  return (
    <>
      <div class="grid halves">
        <Section title="Target and splits">
          <Facts facts={[...targetFacts(report), ...splitFacts(report)]} />
        </Section>
        <Section title="File">
          <Reading report={report} />
        </Section>
      </div>
      {excluded.length > 0 && (
        <Section title={`${countOf(excluded.length, 'column')} left out`}>
          <Facts facts={excluded.map((column) => excludedFact(report, column))} />
        </Section>
      )}
      <Columns report={report} />
    </>
  );
}

function targetFacts(report: Report): Fact[] {
  const { target, classes, rows, rowsLeftOut, positiveLabel } = report.dataset;
  const change = editor && (
    <button class="link" onClick={() => request('changeOptions', null)}>
      Change…
    </button>
  );
  const many = classes.length > 2;
  // These get no link to become the positive class: one already is, and "not …" is several pooled classes.
  const unswappable = [positiveLabel, `not ${positiveLabel}`];
  const describe = ({ label, rows: size }: (typeof classes)[number]): Fact => [
    `Class “${label}”`,
    [
      <span>
        {countOf(size, 'row')} ({formatShare(size, rows)}){!many && label === positiveLabel && ', the class to find'}
      </span>,
      (many || !unswappable.includes(label)) && (
        <RerunLink report={report} change={{ positive: label }} subject={label}>
          {many ? 'Find this class alone' : 'Find this class instead'}
        </RerunLink>
      ),
      !many && label === `not ${positiveLabel}` && (
        <RerunLink report={report} change={{ positive: undefined }}>
          Find every class
        </RerunLink>
      ),
    ],
  ];
  return [
    ['Target', [<span>{target}</span>, change]],
    ...classes.map(describe),
    ...rowsLeftOut.map(({ rows, reason }): Fact => ['Left out', `${countOf(rows, 'row')}: ${reason}`]),
  ];
}

function splitFacts(report: Report): Fact[] {
  const { validation, dataset } = report;
  const fewest = Math.min(...validation.splits.map(({ testPositives }) => testPositives));
  const byColumn = ['fold-column', 'groups', 'time'].includes(validation.scheme);
  const suggest = ({ name, role, reason }: (typeof dataset.suggestions)[number]): Fact => {
    return [
      'Suggestion',
      [
        <span>
          {name}: {reason}
        </span>,
        <RerunLink report={report} change={{ foldColumn: undefined, ...splittingBy(name, role) }} subject={name}>
          {role === 'group' ? 'Keep its groups together' : 'Train on the past, test on the future'}
        </RerunLink>,
      ],
    ];
  };
  const ordinary = byColumn && (
    <RerunLink report={report} change={{ ...noSplitColumn, shuffle: true }}>
      Split at random instead
    </RerunLink>
  );
  return [
    ['Validation', [<span>{validation.description}</span>, ordinary]],
    [
      'Positive test rows',
      validation.splits.length > 1 ? `At least ${formatCount(fewest)} in each split` : formatCount(fewest),
    ],
    ...dataset.suggestions.map(suggest),
  ];
}

function excludedFact(report: Report, { name, reason, restorable }: Report['dataset']['excluded'][number]): Fact {
  const { include, exclude } = report.options;
  const change = { include: withNames(include, [name]), exclude: withoutNames(exclude, [name]) };
  const restore = restorable && (
    <RerunLink report={report} change={change} subject={name}>
      Use it
    </RerunLink>
  );
  return [name, [<span>{reason}</span>, restore]];
}
