import type { VNode } from 'preact';
import { barChart } from '../charts/bars';
import { Chart, type ChartSpec } from '../charts/chart';
import { projectionChart } from '../charts/projection';
import { colors } from '../charts/series';
import { formatCount } from '../format';
import { Clusters } from './clusters';
import { binaryOf, SelectionBar, type Selection } from './selection';

function countsChart({ binary, labels }: Selection): ChartSpec {
  const { before, after } = binary.balance;
  const row = (name: string, values: number[]) => ({ name, values, text: values.map(formatCount).join(' : ') });
  const synthetic = after.synthetic > 0 ? ` Of the rows after, ${formatCount(after.synthetic)} are synthetic.` : '';
  return barChart({
    title: 'Class counts before and after balancing',
    caption: `The first split’s training rows, and what one member learned from.${synthetic} Test rows are never balanced.`,
    unit: 'Rows',
    rows: [row('Before', [before.positives, before.negatives]), row('After', [after.positives, after.negatives])],
    keys: [
      { name: labels.positive, color: colors.rare, shape: 'box' },
      { name: labels.negative, color: colors.accent, shape: 'outline' },
    ],
  });
}

export function BalancingTab({ selection }: { selection: Selection }): VNode {
  const { ranked, result, binary, positiveClass } = selection;
  const others = ranked.filter((one) => one !== result && binaryOf(one, positiveClass).projection?.length);
  const pictured = Boolean(binary.projection?.length);
  return (
    <>
      <SelectionBar selection={selection} />
      {!pictured && (
        <p class="toolbar muted">
          {result.name}{' '}
          {result.balances ? 'has no single balanced sample to picture.' : 'learns from the rows as they are.'}
          {others.length > 0 && ' See instead:'}
          {others.map(({ id, name }) => (
            <button class="link" onClick={() => selection.selectMethod(id)}>
              {name}
            </button>
          ))}
        </p>
      )}
      <div class="grid halves">
        <Chart spec={countsChart(selection)} />
        {pictured && <Chart spec={projectionChart(binary.projection!)} />}
      </div>
      {binary.details?.kind === 'ekr' && <Clusters selection={selection} details={binary.details} />}
    </>
  );
}
