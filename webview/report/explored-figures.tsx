import type { ComponentChildren, VNode } from 'preact';
import { confusionMetrics, type Confusion } from '../../src/engine/evaluation/confusion';
import { Table } from '../controls/layout';
import { MetricName, Term } from '../controls/tooltip';
import { formatAmount, formatFigure, formatShare } from '../format';
import { describeGoal } from '../shared/options';
import type { Selection } from './selection';

const metrics = ['precision', 'recall', 'f1', 'gMean', 'mcc'] as const;

interface Props {
  selection: Selection;
  counts: Confusion;
  prices?: { miss: number; falseAlarm: number };
}

/** The figures at the explored threshold, beside but apart from those that were measured honestly. */
export function ExploredFigures({ selection: { report, binary }, counts, prices }: Props): VNode {
  const explored = confusionMetrics(counts);
  const row = (name: ComponentChildren, ...figures: string[]) => (
    <tr>
      <th scope="row">{name}</th>
      {figures.map((figure) => (
        <td>{figure}</td>
      ))}
    </tr>
  );
  const both = (figure: (of: Confusion) => string) => [counts, binary.confusion].map(figure);
  const honest = report.validation.splits.length > 1 ? 'Cross-validated' : 'Held out';
  const head = [
    'Figure',
    <Term means="All test rows together, at the threshold chosen above.">Exploratory</Term>,
    <Term means="At thresholds chosen on training rows alone.">{honest}</Term>,
  ];
  return (
    <>
      <Table label="Figures at this threshold" head={head}>
        {prices &&
          row(
            <Term means="The misses and the false alarms among the test rows, each at its cost.">Total cost</Term>,
            ...both(({ fn, fp }) => formatAmount(fn * prices.miss + fp * prices.falseAlarm)),
          )}
        {row(
          <Term means="The share of all rows that someone would have to act on.">Rows flagged</Term>,
          ...both(({ tp, fp, fn, tn }) => formatShare(tp + fp, tp + fp + fn + tn)),
        )}
        {metrics.map((id) => row(<MetricName id={id} />, formatFigure(explored[id]), formatFigure(binary.metrics[id])))}
      </Table>
      <small class="muted">
        “{honest}” is this run’s own threshold, chosen for {describeGoal(report.options)}.
      </small>
    </>
  );
}
