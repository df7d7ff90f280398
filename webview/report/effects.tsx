import type { VNode } from 'preact';
import { note, word } from '../../src/diagnostics/diagnostic';
import type { Report } from '../../src/protocol/report/report';
import type { FinishedResult } from '../../src/protocol/report/result';
import { barChart } from '../charts/bars';
import { Chart } from '../charts/chart';
import { Section } from '../controls/layout';
import { formatPercent } from '../format';

/** Like importance, effects are measured for one method, and shown whichever is selected. */
export function Effects({ report, ranked }: { report: Report; ranked: readonly FinishedResult[] }): VNode | null {
  const measured = ranked.find(({ effects }) => effects?.length);
  if (!measured?.effects) return null;
  const { positiveLabel } = report.dataset;
  // One scale for all, so that a small effect looks small.
  const most = Math.max(...measured.effects.flatMap(({ points }) => points.map(({ probability }) => probability)));
  const charts = measured.effects.map(({ name, points, mostlyBlank }) =>
    barChart({
      title: name,
      caption: mostlyBlank ? word(note('mostly-blank', { column: name })) : '',
      unit: `Probability of “${positiveLabel}”`,
      most,
      rows: points.map(({ label, probability }) => ({
        name: label,
        values: [probability],
        text: formatPercent(probability),
      })),
    }),
  );
  return (
    <Section
      title="How the top columns matter"
      lead={`The mean probability from ${measured.name} when test rows are all given one value, and keep their other cells. These are associations, not causes.`}
    >
      <div class="grid even">
        {charts.map((spec) => (
          <Chart spec={spec} />
        ))}
      </div>
    </Section>
  );
}
