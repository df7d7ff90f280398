import type { VNode } from 'preact';
import { intervalMetricIds } from '../../src/engine/metrics/intervals';
import { nonEmpty } from '../../src/protocol/option-changes';
import { subgroupFindings } from '../../src/protocol/report/headline';
import type { Report } from '../../src/protocol/report/report';
import type { FinishedResult } from '../../src/protocol/report/result';
import { Notes, Section, Table } from '../controls/layout';
import { MetricName } from '../controls/tooltip';
import { formatCount, inOrder } from '../format';
import { ColumnSelect, ownColumns, useChoice } from './choice';
import { Figure } from './figure';

const shown = intervalMetricIds.filter((id) => id !== 'gMean' && id !== 'f1');

export function Subgroups({ result }: { result: FinishedResult }): VNode | null {
  if (!result.subgroups) return null;
  return (
    <Section
      title={`${result.name} by subgroup`}
      lead="At the run’s own thresholds, with 95% intervals. An underlined figure differs from the other rows’ beyond chance."
    >
      {result.subgroups.map(({ column, values }) => (
        <Table
          label={`${result.name} by ${column}`}
          class="subgroups"
          head={[column, 'Rows', 'Positives', ...shown.map((id) => <MetricName id={id} />)]}
        >
          {values.map((subgroup) => (
            <tr>
              <th scope="row">{subgroup.label}</th>
              <td>{formatCount(subgroup.rows)}</td>
              <td>{formatCount(subgroup.positives)}</td>
              {shown.map((id) => (
                <td class={subgroup.gaps.some(({ metric }) => metric === id) ? 'gap' : undefined}>
                  <Figure of={subgroup} id={id} withSpread />
                </td>
              ))}
            </tr>
          ))}
        </Table>
      ))}
      <Notes notes={subgroupFindings(result).map(inOrder)} />
    </Section>
  );
}

/** Adds and removes the columns to divide the rows by, with no rerun. */
export function SubgroupChoice({ report }: { report: Report }): VNode {
  const { by = [] } = report.options;
  const { choose, busy, problem } = useChoice(report);
  const divideBy = (columns: string[]) => busy || choose({ by: nonEmpty(columns) });
  const others = ownColumns(report)
    .map(({ name }) => name)
    .filter((name) => !by.includes(name));
  return (
    <div class="stack">
      <div class="toolbar">
        <ColumnSelect
          label="Compare subgroups by"
          none={busy ? 'Working…' : 'Choose a column'}
          columns={others}
          onChange={(column) => column && divideBy([...by, column])}
        />
        {by.map((column) => (
          <button class="link" onClick={() => divideBy(by.filter((other) => other !== column))}>
            Remove {column}
          </button>
        ))}
      </div>
      {problem}
    </div>
  );
}
