import type { VNode } from 'preact';
import { intervalMetricIds } from '../../src/engine/metrics/intervals';
import { subgroupFindings } from '../../src/protocol/report/headline';
import type { FinishedResult } from '../../src/protocol/report/result';
import { Notes, Section, Table } from '../controls/layout';
import { MetricName } from '../controls/tooltip';
import { formatCount, inOrder } from '../format';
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
