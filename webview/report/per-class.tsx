import type { VNode } from 'preact';
import { metricCatalog, type MetricId, type Metrics } from '../../src/engine/metrics/catalog';
import { classConfusion, confusionMetrics } from '../../src/engine/metrics/confusion';
import type { FinishedResult } from '../../src/protocol/report/result';
import { Chart } from '../charts/chart';
import { dotChart } from '../charts/dots';
import { colors, type Key } from '../charts/series';
import { Table } from '../controls/layout';
import { MetricName } from '../controls/tooltip';
import { formatCount, formatFigure } from '../format';

/** Each measure for the rare class, for the common class and as their mean. */
const sides: [MetricId, MetricId, MetricId][] = [
  ['precision', 'negativePrecision', 'macroPrecision'],
  ['recall', 'specificity', 'balancedAccuracy'],
  ['f1', 'negativeF1', 'macroF1'],
];

function keysFor([first, second, third]: readonly string[]): Key[] {
  return [
    { name: first, color: colors.rare, shape: 'triangle' },
    { name: second, color: colors.accent, shape: 'dot' },
    { name: third, color: colors.text, shape: 'plus' },
  ];
}

interface SideProps {
  scored: readonly { name: string; metrics: Metrics }[];
  labels: { positive: string; negative: string };
}

export function SideScores({ scored, labels }: SideProps): VNode {
  const charts = sides.map((ids) =>
    dotChart({
      title: metricCatalog[ids[0]].name,
      caption: `${metricCatalog[ids[0]].name} for each class, and their mean.`,
      keys: keysFor([labels.positive, labels.negative, 'Overall']),
      rows: scored.map(({ name, metrics }) => ({ name, values: ids.map((id) => metrics[id]) })),
    }),
  );
  return (
    <div class="grid">
      {charts.map((spec) => (
        <Chart spec={spec} />
      ))}
    </div>
  );
}

interface ClassProps {
  result: Extract<FinishedResult, { task: 'multi-class' }>;
  classes: readonly { label: string; rows: number }[];
}

export function ClassScores({ result, classes }: ClassProps): VNode {
  const counted = ['precision', 'recall', 'f1'] as const;
  const columns: MetricId[] = [...counted, 'averagePrecision', 'rocAuc'];
  const scores = result.classes.map(({ metrics }, c) => ({
    ...metrics,
    ...confusionMetrics(classConfusion(result.matrix, c)),
  }));
  const head = ['Class', 'Rows', ...columns.map((id) => <MetricName id={id} />)];
  const spec = dotChart({
    title: 'Precision, recall and F1',
    caption: 'For each class, counted from the confusion matrix.',
    keys: keysFor(counted.map((id) => metricCatalog[id].name)),
    rows: classes.map(({ label }, c) => ({ name: label, values: counted.map((id) => scores[c][id]) })),
  });
  return (
    <div class="grid halves">
      <Table label="Scores by class" head={head}>
        {classes.map(({ label, rows }, c) => (
          <tr>
            <th scope="row">{label}</th>
            <td>{formatCount(rows)}</td>
            {columns.map((id) => (
              <td>{formatFigure(scores[c][id])}</td>
            ))}
          </tr>
        ))}
      </Table>
      <Chart spec={spec} />
    </div>
  );
}
