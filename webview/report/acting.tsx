import type { VNode } from 'preact';
import { formatGain } from '../../src/diagnostics/wording';
import type { GainPoint, Stakes } from '../../src/engine/metrics/gain';
import { backTest, capacityOf, capacityPoint, type BackTest } from '../../src/protocol/report/gain';
import { Chart } from '../charts/chart';
import { gainChart } from '../charts/gain';
import { Section, Table } from '../controls/layout';
import { countOf, formatCount } from '../format';
import { editor } from '../host';
import { useSaved } from '../view-state';
import { NumberField } from './presets';
import { RerunLink } from './rerun';
import type { Selection } from './selection';

export function rankingOf({ report: { options }, result, labels }: Selection): string {
  const worth =
    options.valueColumn === undefined
      ? `by probability. Each “${labels.positive}” row is worth 1`
      : `by probability × ${options.valueColumn}`;
  return `${result.name} ranks the test rows ${worth}. The gain is worked out from their real outcomes.`;
}

/** Explores a report's own curve. The order of the list does not depend on the stakes, so this needs no scores. */
export function Acting({ selection, curve }: { selection: Selection; curve: readonly GainPoint[] }): VNode {
  const { options, createdAt, status } = selection.report;
  const { actionCost, successRate } = options;
  const initial = { point: capacityPoint(curve, options), actionCost, successRate };
  const [choice, choose] = useSaved(`acting ${createdAt}`, initial);
  const capacity = capacityOf(curve[choice.point]);
  const period = options.perDay ? ' each day' : '';
  return (
    <Section title="Whom to act on" lead={rankingOf(selection)}>
      <div class="panel stack">
        <div class="slider">
          <span class="muted">Act on fewer</span>
          <input
            type="range"
            aria-label="Rows to act on"
            aria-valuetext={countOf(capacity, 'row') + period}
            min={0}
            max={curve.length - 1}
            value={choice.point}
            onInput={(event) => choose({ ...choice, point: event.currentTarget.valueAsNumber })}
          />
          <span class="muted">Act on more</span>
          <span class="reading">
            Top <strong>{formatCount(capacity)}</strong>
            {period}
          </span>
        </div>
        <div class="toolbar">
          <StakeFields stakes={choice} onChange={(change) => choose({ ...choice, ...change })} />
        </div>
      </div>
      <Gain selection={selection} curve={curve} point={choice.point} stakes={choice} />
      {editor && status === 'complete' && (
        <p class="muted">
          This report came without its scores.{' '}
          <RerunLink report={selection.report} change={{}}>
            Rerun to list the rows
          </RerunLink>
        </p>
      )}
    </Section>
  );
}

export function StakeFields(props: {
  stakes: Stakes;
  onChange: (change: Stakes) => void;
  onInvalid?: (change: number) => void;
}): VNode {
  const { stakes, onChange, onInvalid } = props;
  return (
    <>
      <NumberField
        label="Cost of acting"
        allowsZero
        initial={stakes.actionCost ?? 0}
        onChange={(actionCost) => onChange({ actionCost })}
        onInvalid={onInvalid}
      />
      <NumberField
        label="Success rate"
        percent
        initial={stakes.successRate ?? 1}
        onChange={(successRate) => onChange({ successRate })}
        onInvalid={onInvalid}
      />
    </>
  );
}

export function Gain(props: {
  selection: Selection;
  curve: readonly GainPoint[];
  point: number;
  stakes: Stakes;
}): VNode {
  const { selection, curve, point, stakes } = props;
  const tests = curve.map((_, at) => backTest(curve, at, stakes));
  return (
    <div class="grid halves">
      <GainTable curve={curve} test={tests[point]} label={selection.labels.positive} />
      <Chart spec={gainChart(selection.result.name, tests, tests[point])} />
    </div>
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
          <strong>{test.perDay ? `The top ${formatCount(test.perDay)} each day` : 'The top of the list'}</strong>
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
