import type { ComponentChildren, VNode } from 'preact';
import { confusionMetrics, type Confusion } from '../../src/engine/metrics/confusion';
import { describeGoal } from '../../src/protocol/option-text';
import { Table } from '../controls/layout';
import { MetricName, Term } from '../controls/tooltip';
import { formatAmount, formatCount, formatFigure, formatShare } from '../format';
import type { Selection } from './selection';

const metrics = ['precision', 'recall', 'f1', 'gMean', 'mcc'] as const;

interface Explored {
  counts: Confusion;
  costs?: { miss: number; falseAlarm: number };
}

const totalCost = ({ fn, fp }: Pick<Confusion, 'fn' | 'fp'>, { miss, falseAlarm }: NonNullable<Explored['costs']>) =>
  formatAmount(fn * miss + fp * falseAlarm);

const shareFlagged = ({ tp, fp, fn, tn }: Confusion) => formatShare(tp + fp, tp + fp + fn + tn);

/** Sums up the threshold in one sentence. A cost is shown beside the costs of flagging no rows and all rows. */
export function Outcome({ counts, costs }: Explored): VNode {
  const { tp, fp, fn, tn } = counts;
  return (
    <p class="outcome">
      Flagging{' '}
      <strong>
        {formatCount(tp + fp)} of {formatCount(tp + fp + fn + tn)}
      </strong>{' '}
      test rows ({shareFlagged(counts)}){' '}
      {costs ? (
        <>
          costs <strong>{totalCost(counts, costs)}</strong>, against {totalCost({ fn: tp + fn, fp: 0 }, costs)} for
          flagging none and {totalCost({ fn: 0, fp: fp + tn }, costs)} for flagging all.
        </>
      ) : (
        <>
          catches <strong>{formatShare(tp, tp + fn)}</strong> of the positive ones.
        </>
      )}
    </p>
  );
}

/** The figures at the explored threshold, above those that the run measured at its own. */
export function ExploredFigures({ selection, counts, costs }: Partial<Explored> & { selection: Selection }): VNode {
  const { report, binary } = selection;
  const head = [
    'Threshold',
    ...(costs ? [<Term means="The misses and the false alarms, each at its cost.">Total cost</Term>] : []),
    <Term means="The share of all rows that someone would have to act on.">Rows flagged</Term>,
    ...metrics.map((id) => <MetricName id={id} />),
  ];
  const row = (name: ComponentChildren, of: Confusion, figures: Record<(typeof metrics)[number], number | null>) => (
    <tr>
      <th scope="row">{name}</th>
      {costs && <td>{totalCost(of, costs)}</td>}
      <td>{shareFlagged(of)}</td>
      {metrics.map((id) => (
        <td>{formatFigure(figures[id])}</td>
      ))}
    </tr>
  );
  const own = (
    <Term means="Chosen on training rows alone, so these figures can be quoted.">
      The run’s own, for {describeGoal(report.options)}
    </Term>
  );
  return (
    <Table label="Figures at this threshold" head={head}>
      {counts && row('This one (exploratory)', counts, confusionMetrics(counts))}
      {row(own, binary.confusion, binary.metrics)}
    </Table>
  );
}
