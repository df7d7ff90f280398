import type { VNode } from 'preact';
import { formatGain } from '../../src/diagnostics/wording';
import type { GainPoint } from '../../src/engine/metrics/gain';
import { backTest, capacityPoint, type BackTest } from '../../src/protocol/report/gain';
import { Chart } from '../charts/chart';
import { gainChart } from '../charts/gain';
import { Section, Table } from '../controls/layout';
import { countOf, formatCount } from '../format';
import { editor } from '../host';
import { useSaved } from '../view-state';
import { NumberField } from './presets';
import { RerunLink } from './rerun';
import type { Selection } from './selection';

/** The order of the list does not depend on the stakes, so they can be changed here without a rerun. */
export function Acting({ selection, curve }: { selection: Selection; curve: readonly GainPoint[] }): VNode {
  const { report, result, labels } = selection;
  const { valueColumn, actionCost = 0, successRate = 1 } = report.options;
  const initial = { point: capacityPoint(curve, report.options), actionCost, successRate };
  const [choice, choose] = useSaved(`acting ${report.createdAt}`, initial);
  const tests = curve.map((_, point) => backTest(curve, point, choice));
  const chosen = tests[choice.point];
  const worth =
    valueColumn === undefined
      ? `by probability. Each “${labels.positive}” row is worth 1`
      : `by probability × ${valueColumn}`;
  return (
    <Section
      title="Whom to act on"
      lead={`${result.name} ranks the test rows ${worth}. The gain is worked out from their real outcomes.`}
    >
      <div class="panel stack">
        <div class="slider">
          <span class="muted">Act on fewer</span>
          <input
            type="range"
            aria-label="Rows to act on"
            aria-valuetext={countOf(chosen.rows, 'row')}
            min={0}
            max={curve.length - 1}
            value={choice.point}
            onInput={(event) => choose({ ...choice, point: event.currentTarget.valueAsNumber })}
          />
          <span class="muted">Act on more</span>
          <span class="reading">
            Top <strong>{formatCount(chosen.rows)}</strong>
          </span>
        </div>
        <div class="toolbar">
          <NumberField
            label="Cost of acting"
            allowsZero
            initial={choice.actionCost}
            onChange={(value) => choose({ ...choice, actionCost: value })}
          />
          <NumberField
            label="Success rate"
            percent
            initial={choice.successRate}
            onChange={(value) => choose({ ...choice, successRate: value })}
          />
        </div>
      </div>
      <div class="grid halves">
        <GainTable curve={curve} test={chosen} label={labels.positive} />
        <Chart spec={gainChart(result.name, tests, chosen)} />
      </div>
    </Section>
  );
}

export function GainTable({
  curve,
  test,
  label,
}: {
  curve: readonly GainPoint[];
  test: BackTest;
  label: string;
}): VNode {
  const whole = curve.at(-1)!;
  const others = [
    ['As many at random', test.rows, (whole.positives * test.rows) / whole.rows, test.atRandom],
    ['Every row', whole.rows, whole.positives, test.onAll],
    ['None', 0, 0, 0],
  ] as const;
  return (
    <Table label="Back-tested gain" head={['Acting on', 'Rows', `“${label}”`, 'Gain']}>
      <tr>
        <th scope="row">
          <strong>The top of the list</strong>
        </th>
        <td>{formatCount(test.rows)}</td>
        <td>{formatCount(test.positives)}</td>
        <td>
          <strong>{formatGain(test.gain)}</strong>
          <span class="interval muted" aria-description="The 95% confidence interval.">
            {test.interval.map(formatGain).join(' to ')}
          </span>
        </td>
      </tr>
      {others.map(([name, rows, positives, gain]) => (
        <tr>
          <th scope="row">{name}</th>
          <td>{formatCount(rows)}</td>
          <td>{formatCount(positives)}</td>
          <td>{formatGain(gain)}</td>
        </tr>
      ))}
    </Table>
  );
}

/** How to get a back-test, for a run that has none. */
export function ActingHint({ selection: { report, result } }: { selection: Selection }): VNode | null {
  if (result.task !== 'binary' || report.status !== 'complete') return null;
  const { tp, fp } = result.confusion;
  return (
    <p class="muted">
      Can you act on only so many rows?{' '}
      {editor ? (
        <RerunLink report={report} change={{ top: Math.max(1, Math.round(tp + fp)) }}>
          Back-test the gain
        </RerunLink>
      ) : (
        'Add --top, and --value-column if rows differ in worth, to back-test the gain.'
      )}
    </p>
  );
}
