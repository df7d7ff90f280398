import type { VNode } from 'preact';
import type { DatasetSummary } from '../../src/formats/report/dataset';
import { formatShare } from '../format';
import { colors, seriesKey, type Key } from './series';

const [width, height] = [240, 28];

export function distributionKeys({ classes, target }: DatasetSummary): Key[] {
  const names = classes.map(({ label }) => `${target} is “${label}”`);
  if (names.length > 2) return names.map((name, c) => ({ ...seriesKey(name, c), shape: 'box' }));
  return [
    { name: names[0], color: colors.accent, shape: 'outline' },
    { name: names[1], color: colors.rare, shape: 'box' },
  ];
}

/** A column's histogram with a bar for each class, in the legend's order. Plain SVG, as a table may have hundreds. */
export function Distribution(props: { feature: DatasetSummary['features'][number]; dataset: DatasetSummary }): VNode {
  const { distribution, kind } = props.feature;
  const { classes } = props.dataset;
  const keys = distributionKeys(props.dataset);
  const shares = distribution.map(({ counts }) => counts.map((rows, c) => rows / (classes[c].rows || 1)));
  const tallest = Math.max(...shares.flat()) || 1;
  const slot = Math.min(width / distribution.length, 20 * classes.length);
  const bar = (slot * 0.8) / classes.length;
  const texts = distribution.map(({ label, counts }) => {
    const parts = counts.map((rows, c) => `${formatShare(rows, classes[c].rows)} of “${classes[c].label}”`);
    return `${label}: ${parts.join(', ')}`;
  });
  const labels = distribution.map(({ label }) => label);
  return (
    <div class="distribution">
      <svg width={width} height={height} role="img" aria-label={texts.join('; ') || 'No values'}>
        {shares.map((bin, i) => (
          <g aria-description={texts[i]} transform={`translate(${i * slot} 0)`}>
            <rect width={slot} height={height} fill="transparent" />
            {bin.map((share, c) => {
              const size = (share / tallest) * (height - 2);
              const paint = {
                fill: keys[c].color,
                stroke: keys[c].color,
                'fill-opacity': keys[c].shape === 'box' ? 1 : 0.12,
              };
              return (
                <rect
                  x={c * bar + 0.5}
                  y={height - 0.5 - size}
                  width={Math.max(0.5, bar - 1)}
                  height={size}
                  {...paint}
                />
              );
            })}
          </g>
        ))}
      </svg>
      <small class="muted">
        {kind === 'categorical' || slot * labels.length < width - 1 ? (
          <span>{labels.join(' · ')}</span>
        ) : (
          [labels[0], labels.at(-1)].map((end) => <span>{end}</span>)
        )}
      </small>
    </div>
  );
}
