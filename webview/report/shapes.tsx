import type { VNode } from 'preact';
import { Chart } from '../charts/chart';
import { shapeChart } from '../charts/shape';
import { Section } from '../controls/layout';
import type { Selection } from './selection';

export function Shapes({ selection: { result, labels } }: { selection: Selection }): VNode | null {
  if (!result.shapes?.shown.length) return null;
  const { columns, shown } = result.shapes;
  const all = shown.flatMap(({ points, curve }) => [...points.map(({ logOdds }) => logOdds), ...(curve?.steps ?? [])]);
  const domain: [number, number] = [Math.min(0, ...all), Math.max(0, ...all)];
  const cut = columns > shown.length ? ` These are the strongest ${shown.length} of the ${columns} that it uses.` : '';
  return (
    <Section
      title="The model’s shapes"
      lead={`Exactly what each column adds to the log-odds of “${labels.positive}” in one split’s model, before calibration. The average row is at 0.${cut}`}
    >
      <div class="grid even">
        {shown.map((shape) => (
          <Chart spec={shapeChart(shape, domain)} />
        ))}
      </div>
    </Section>
  );
}
