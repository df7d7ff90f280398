import type { VNode } from 'preact';
import { metricIds, type MetricId } from '../../src/engine/metrics/catalog';
import { intervalMetricIds } from '../../src/engine/metrics/intervals';
import type { FinishedResult } from '../../src/protocol/report/result';
import { Section, Table } from '../controls/layout';
import { Select } from '../controls/select';
import { MetricName } from '../controls/tooltip';
import { hasScores } from '../host';
import { useSaved } from '../view-state';
import { BinaryMatrix } from './confusion';
import { Figure, type Figures } from './figure';
import { ClassScores, SideScores } from './per-class';
import { SelectionBar, type Selection } from './selection';
import { AccuracyTests, Significance } from './significance';
import { SubgroupChoice, Subgroups } from './subgroups';

const rules = [
  { value: 'tuned', name: 'Chosen on training rows' },
  { value: 'fixed', name: 'The papers’ fixed rule, a score of 0.5' },
];

/** A method's figures under the rule being shown. */
type Scored = Figures & Pick<FinishedResult, 'name' | 'metrics' | 'confusion'>;

export function MetricsTab({ selection }: { selection: Selection }): VNode {
  const { report, ranked, result } = selection;
  const [isOpen, setOpen] = useSaved('papers', false);
  const lead = [
    result.task === 'multi-class' && 'Macro means: each class counts equally, however rare.',
    result.intervals && 'The 95% interval is under each figure.',
  ]
    .filter(Boolean)
    .join(' ');
  return (
    <>
      <Significance report={report} />
      <Section title="Main metrics" lead={lead}>
        <MetricTable label="Main metrics" ids={intervalMetricIds} scored={ranked} />
      </Section>
      {hasScores(report) && <SubgroupChoice report={report} />}
      {ranked.map((one) => (
        <Subgroups result={one} />
      ))}
      {result.task === 'multi-class' && (
        <Section title="Class by class">
          <SelectionBar selection={selection} wholeTarget />
          <ClassScores result={result} classes={report.dataset.classes} />
        </Section>
      )}
      <details class="papers" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>As in the papers</summary>
        {isOpen && <AsInThePapers selection={selection} />}
      </details>
    </>
  );
}

function AsInThePapers({ selection: { report, ranked, result, labels } }: { selection: Selection }): VNode {
  const [rule, setRule] = useSaved('rule', 'tuned');
  const scored = ranked.map((one): Scored =>
    rule === 'fixed' && one.task === 'binary' ? { name: one.name, ...one.fixedRule } : { ...one, intervals: undefined },
  );
  const isBinary = result.task === 'binary';
  return (
    <div class="stack roomy">
      <Section
        title="Every metric"
        lead="The figure after ± is the standard deviation over the splits."
        actions={isBinary && <Select label="Threshold" value={rule} choices={rules} onChange={setRule} />}
      >
        <MetricTable label="Every metric" ids={metricIds} scored={scored} />
      </Section>
      <AccuracyTests report={report} />
      {isBinary && (
        <>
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
      )}
    </div>
  );
}

function MetricTable({
  label,
  ids,
  scored,
}: {
  label: string;
  ids: readonly MetricId[];
  scored: readonly Scored[];
}): VNode {
  const head = ['Metric', ...scored.map(({ name }) => name)];
  return (
    <Table label={label} head={head}>
      {ids.map((id) => (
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
