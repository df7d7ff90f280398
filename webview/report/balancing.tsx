import type { VNode } from 'preact';
import type { ClassCounts } from '../../src/engine/dataset/dataset';
import type { FinishedResult } from '../../src/protocol/report/result';
import { barChart } from '../charts/bars';
import { Chart, type ChartSpec } from '../charts/chart';
import { projectionChart } from '../charts/projection';
import { colors } from '../charts/series';
import { formatCount } from '../format';
import { Clusters } from './clusters';
import { binaryOf, SelectionBar, type Selection } from './selection';

function countsChart({ ranked, binary, positiveClass, labels }: Selection): ChartSpec {
  const row = (name: string, { positives, negatives }: ClassCounts) => ({
    name,
    values: [positives, negatives],
    text: `${formatCount(positives)} : ${formatCount(negatives)}`,
  });
  const after = ranked.map((one) => row(one.name, binaryOf(one, positiveClass).balance.after));
  return barChart({
    title: 'Class counts before and after balancing',
    caption:
      'The first split’s training rows, then what one member of each method learned from. Test rows are never balanced.',
    unit: 'Rows',
    rows: [row('Before', binary.balance.before), ...after],
    keys: [
      { name: labels.positive, color: colors.rare, shape: 'box' },
      { name: labels.negative, color: colors.accent, shape: 'outline' },
    ],
  });
}

/**
 * Narrows the selection to the methods that balance. If the selected one does not, EKR is preferred, as it has the most
 * charts.
 */
function balancingOnly(selection: Selection): Selection | undefined {
  const ranked = selection.ranked.filter(({ balances }) => balances);
  const binary = (one: FinishedResult) => binaryOf(one, selection.positiveClass);
  const result =
    ranked.find((one) => one === selection.result) ??
    ranked.find((one) => binary(one).details?.kind === 'ekr') ??
    ranked.at(0);
  return result && { ...selection, ranked, result, binary: binary(result) };
}

export function BalancingTab(props: { selection: Selection }): VNode {
  const selection = balancingOnly(props.selection);
  if (!selection) return <p class="muted">Every method that has finished learns from the rows as they are.</p>;
  const { result, binary } = selection;
  const { synthetic } = binary.balance.after;
  return (
    <>
      <SelectionBar selection={selection} />
      <div class="grid halves">
        <div class="stack">
          <Chart spec={countsChart(selection)} />
          {synthetic > 0 && (
            <p class="muted">
              For {result.name}, {formatCount(synthetic)} of those rows are synthetic.
            </p>
          )}
        </div>
        {binary.projection?.length ? <Chart spec={projectionChart(binary.projection, result.name)} /> : null}
      </div>
      {binary.details?.kind === 'ekr' && <Clusters selection={selection} details={binary.details} />}
    </>
  );
}
