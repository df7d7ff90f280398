import type { VNode } from 'preact';
import { metricIds } from '../../src/engine/metrics/catalog';
import type { FinishedResult } from '../../src/protocol/report/result';
import { Section, Table } from '../controls/layout';
import { Select } from '../controls/select';
import { MetricName } from '../controls/tooltip';
import { useSaved } from '../view-state';
import { BinaryMatrix } from './confusion';
import { Figure, type Figures } from './figure';
import { ClassScores, SideScores } from './per-class';
import { SelectionBar, type Selection } from './selection';
import { Significance } from './significance';

const rules = [
  { value: 'tuned', name: 'Chosen on training rows' },
  { value: 'fixed', name: 'The papers’ fixed rule, a score of 0.5' },
];

/** A method's figures under the rule being shown. */
type Scored = Figures & Pick<FinishedResult, 'name' | 'confusion'>;

export function MetricsTab({ selection }: { selection: Selection }): VNode {
  const { report, ranked, result, labels } = selection;
  const [rule, setRule] = useSaved('rule', 'tuned');
  const scored = ranked.map((one): Scored =>
    rule === 'fixed' && one.task === 'binary' ? { name: one.name, ...one.fixedRule } : one,
  );
  if (result.task === 'multi-class') {
    return (
      <>
        <Significance report={report} />
        <Section title="Every metric" lead="Macro means: each class counts equally, however rare.">
          <AllMetrics scored={scored} />
        </Section>
        <Section title="Class by class">
          <SelectionBar selection={selection} wholeTarget />
          <ClassScores result={result} classes={report.dataset.classes} />
        </Section>
      </>
    );
  }
  return (
    <>
      <Significance report={report} />
      <Section
        title="Every metric"
        actions={<Select label="Threshold" value={rule} choices={rules} onChange={setRule} />}
      >
        <AllMetrics scored={scored} />
      </Section>
      <Section title="Class by class">
        <SideScores scored={scored} labels={labels} />
      </Section>
      <Section title="Confusion matrices">
        <div class="grid even">
          {scored.map(({ name, confusion }) => (
            <div>
              <h3>{name}</h3>
              <BinaryMatrix name={name} counts={confusion} labels={labels} />
            </div>
          ))}
        </div>
      </Section>
    </>
  );
}

function AllMetrics({ scored }: { scored: readonly Scored[] }): VNode {
  const head = ['Metric', ...scored.map(({ name }) => name)];
  return (
    <Table label="Every metric" head={head}>
      {metricIds.map((id) => (
        <tr>
          <th scope="row">
            <MetricName id={id} />
          </th>
          {scored.map((one) => (
            <td>
              <Figure of={one} id={id} withSpread />
            </td>
          ))}
        </tr>
      ))}
    </Table>
  );
}
