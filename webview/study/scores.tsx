import type { VNode } from 'preact';
import { metricCatalog } from '../../src/engine/metrics/catalog';
import type { Study } from '../../src/protocol/report/report';
import { describePairs, formatWins, type StudyTable } from '../../src/protocol/report/study-table';
import { Section, Table } from '../controls/layout';
import { Term } from '../controls/tooltip';
import { countOf, formatFigure } from '../format';

type Method = StudyTable['methods'][number];

const summaries: [name: string, means: string, figure: (method: Method) => string][] = [
  ['Mean', 'The mean score over the data sets.', ({ mean }) => formatFigure(mean)],
  ['Wins', 'The data sets on which it scored best. Methods that tie share the win.', ({ wins }) => formatWins(wins)],
  ['Mean rank', 'Its average place, where 1 is best.', ({ meanRank }) => meanRank?.toFixed(2) ?? '–'],
];

export function Scores({
  study,
  table,
  open,
}: {
  study: Study;
  table: StudyTable;
  open: (index: number) => void;
}): VNode {
  const { methods, rows, rankedSets } = table;
  const over =
    rankedSets < rows.length
      ? ` The last three rows cover the ${countOf(rankedSets, 'set')} that every method scored.`
      : '';
  const pending = study.status === 'running' ? 'Waiting…' : 'Not run';
  return (
    <Section
      title={`${metricCatalog[table.metric].name} by data set`}
      lead={`The best in each row is bold. A name opens its report.${over}`}
    >
      <Table label="Scores by data set" head={['Data set', ...methods.map(({ name }) => name)]}>
        {rows.map(({ name, error, scores, best, leaks }, index) =>
          study.sets[index].report ? (
            <tr key={index}>
              <th scope="row">
                <button class="link" onClick={() => open(index)}>
                  {name}
                </button>
                {leaks.length > 0 && [' ', <span class="tag">leak?</span>]}
              </th>
              {scores.map((score, m) => (
                <td>{best[m] ? <strong class="best">{formatFigure(score)}</strong> : formatFigure(score)}</td>
              ))}
            </tr>
          ) : (
            <tr key={index} class="muted">
              <th scope="row">{name}</th>
              <td class="words" colSpan={methods.length}>
                {error === undefined ? pending : <span class="failure">Failed: {error}</span>}
              </td>
            </tr>
          ),
        )}
        {summaries.map(([name, means, figure]) => (
          <tr key={name} class="summary">
            <th scope="row">
              <Term means={means}>{name}</Term>
            </th>
            {methods.map((method) => (
              <td>{figure(method)}</td>
            ))}
          </tr>
        ))}
      </Table>
      {table.pairs.length > 0 && <p class="muted">{describePairs(table)}</p>}
    </Section>
  );
}
