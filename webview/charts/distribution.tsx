import type { VNode } from 'preact';
import { sum } from '../../src/engine/math/statistics';
import type { DatasetSummary } from '../../src/protocol/report/report';
import { formatShare } from '../format';
import { colors, type Key } from './series';

const [width, height] = [240, 28];
const WIDEST_BAR = 18;
/** With more bins than this, a label no longer fits under each. */
const MOST_LABELLED = 4;

/** The rows on one side of a histogram: a class, or all the others. */
export interface Side extends Key {
  readonly rows: number;
  readonly countIn: (counts: readonly number[]) => number;
}

/**
 * Splits the rows into one class (filled) and the rest (outlined), since only two sides can be told apart without
 * colour.
 */
export function sidesOf({ classes, target, rows }: DatasetSummary, shown: number): Side[] {
  const { label, rows: own } = classes[shown];
  const rest = classes.length > 2 ? `not “${label}”` : `“${classes[1 - shown].label}”`;
  return [
    {
      name: `${target} is ${rest}`,
      color: colors.accent,
      shape: 'outline',
      rows: rows - own,
      countIn: (counts) => sum(counts) - counts[shown],
    },
    {
      name: `${target} is “${label}”`,
      color: colors.rare,
      shape: 'box',
      rows: own,
      countIn: (counts) => counts[shown],
    },
  ];
}

/** A column's histogram with a bar for each side. It is plain SVG and not Plot, because a table may hold hundreds. */
export function Distribution(props: { feature: DatasetSummary['features'][number]; sides: readonly Side[] }): VNode {
  const { feature, sides } = props;
  const { distribution } = feature;
  const shares = distribution.map(({ counts }) => sides.map(({ countIn, rows }) => countIn(counts) / (rows || 1)));
  const tallest = Math.max(...shares.flat()) || 1;
  const slot = width / distribution.length;
  const bar = Math.min(slot * 0.4, WIDEST_BAR);
  const texts = distribution.map(({ label, counts }) => {
    const parts = sides.map(({ name, countIn, rows }) => `${formatShare(countIn(counts), rows)} where ${name}`);
    return `${label}: ${parts.join(', ')}`;
  });
  return (
    <div class="distribution">
      <svg
        viewBox={`0 0 ${width} ${height}`}
        preserveAspectRatio="none"
        height={height}
        role="img"
        aria-label={texts.join('; ') || 'No values'}
      >
        {shares.map((bin, i) => (
          <g aria-description={texts[i]} transform={`translate(${i * slot} 0)`}>
            <rect width={slot} height={height} fill="transparent" />
            {sides.map(({ color, shape }, side) => {
              const size = (bin[side] / tallest) * (height - 2);
              const paint = { fill: color, stroke: color, 'fill-opacity': shape === 'box' ? 1 : 0.12 };
              return <rect x={side * bar + 0.5} y={height - 0.5 - size} width={bar - 1} height={size} {...paint} />;
            })}
          </g>
        ))}
      </svg>
      <Labels labels={distribution.map(({ label }) => label)} ordered={feature.kind !== 'categorical'} />
    </div>
  );
}

function Labels({ labels, ordered }: { labels: string[]; ordered: boolean }): VNode {
  const each = labels.length <= MOST_LABELLED;
  const shown = each ? labels : ordered ? [labels[0], labels.at(-1)] : [labels.join(' · ')];
  return (
    <small class={each ? 'muted each' : 'muted'}>
      {shown.map((label) => (
        <span>{label}</span>
      ))}
    </small>
  );
}
