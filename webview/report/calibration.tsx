import type { VNode } from 'preact';
import { withDecimals } from '../../src/diagnostics/wording';
import { Chart } from '../charts/chart';
import { curveChart, gains } from '../charts/curves';
import { reliabilityChart } from '../charts/reliability';
import { colors } from '../charts/series';
import { Section, Tiles } from '../controls/layout';
import { MetricName, Term } from '../controls/tooltip';
import { formatPercent, formatSmall } from '../format';
import { pooledCurve } from './pooled-curve';
import type { Selection } from './selection';

export function Calibration({ selection: { report, result, binary } }: { selection: Selection }): VNode {
  const { tp, fp, fn, tn } = binary.confusion;
  const prevalence = (tp + fn) / (tp + fp + fn + tn);
  const key = { name: result.name, color: colors.accent };
  const line = binary.calibrationLine;
  const tiles = [
    {
      name: <MetricName id="brier" />,
      value: binary.metrics.brier === null ? '–' : formatSmall(binary.metrics.brier),
      detail: `Always forecasting the share of positives scores ${formatSmall(prevalence * (1 - prevalence))}. Lower is better.`,
    },
    {
      name: (
        <Term means="The average of the test rows’ probabilities. It should be near the share of positives.">
          Mean probability
        </Term>
      ),
      value: formatPercent(binary.meanProbability),
      detail: `The share of positives in the test rows is ${formatPercent(prevalence)}.`,
    },
    ...(line
      ? [
          {
            name: (
              <Term means="The labels regressed on the forecasts’ log-odds. Below 1, the probabilities are too extreme.">
                Calibration slope
              </Term>
            ),
            value: withDecimals(line.slope, 2),
            detail: `The intercept is ${withDecimals(line.intercept, 2)}. A slope of 1 and an intercept of 0 are ideal.`,
          },
        ]
      : []),
  ];
  return (
    <Section
      title="Probabilities"
      lead={
        result.balances
          ? 'Balancing inflates scores, so they are calibrated back to the real share of positives, on training rows.'
          : 'Scores are calibrated on training rows, so that they can be read as probabilities.'
      }
    >
      <div class="grid">
        <Tiles tiles={tiles} />
        <Chart spec={reliabilityChart(binary.reliability, key)} />
        <Chart spec={curveChart(gains, [{ key, curve: pooledCurve(binary, report.validation.repeats) }], {})} />
      </div>
    </Section>
  );
}
