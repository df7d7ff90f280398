import type { DotOptions } from '@observablehq/plot';
import type { VNode } from 'preact';

/** How a series is drawn in every chart. Lines also differ in dashes and points in shape, for colour-blind readers. */
export interface Key {
  readonly name: string;
  readonly color: string;
  readonly dash?: string;
  readonly shape?: keyof typeof shapes;
}

const shapes = {
  box: <rect x="7" y="1" width="10" height="10" rx="2" stroke="none" />,
  outline: <rect x="7.5" y="1.5" width="9" height="9" rx="2" fill="none" />,
  dot: <circle cx="12" cy="6" r="3.5" stroke="none" />,
  ring: <circle cx="12" cy="6" r="3.5" fill="none" />,
  triangle: <path d="M12 1.5l5 8.5H7z" stroke="none" />,
  plus: <path d="M12 1.5v9M7.5 6h9" stroke-width="1.5" />,
};

const colorCount = 8;
const dashes = [undefined, '7 3', '2 2.5', '9 3 2 3', '4 4', '13 3', '2 2 2 5'];

export const colors = {
  accent: 'var(--series-0)',
  rare: 'var(--series-1)',
  synthetic: 'var(--series-3)',
  quiet: 'var(--quiet)',
  text: 'var(--text)',
  background: 'var(--background)',
};

export function seriesKey(name: string, index: number): Key {
  return { name, color: `var(--series-${index % colorCount})`, dash: dashes[index % dashes.length] };
}

/** Clusters skip the colours that mean "rare" and "synthetic". */
export function clusterColor(cluster: number): string {
  const free = [0, 2, 4, 5, 6, 7];
  return `var(--series-${free[cluster % free.length]})`;
}

export function referenceKey(name: string): Key {
  return { name, color: colors.quiet, dash: '1 3' };
}

export function strokeOf(key: Key): { stroke: string; strokeDasharray?: string } {
  return { stroke: key.color, strokeDasharray: key.dash };
}

export function pointStyle({ color, shape }: Key): DotOptions {
  if (shape === 'ring' || shape === 'plus') return { stroke: color, symbol: shape === 'ring' ? 'circle' : shape };
  return { fill: color, symbol: shape === 'triangle' ? shape : 'circle' };
}

export function Swatch({ of }: { of: Key }): VNode {
  return (
    <svg class="swatch" width="24" height="12" aria-hidden="true" fill={of.color} stroke={of.color}>
      {of.shape ? shapes[of.shape] : <path d="M0 6h24" stroke-width="2" stroke-dasharray={of.dash} />}
    </svg>
  );
}

export function Legend({ keys }: { keys: readonly Key[] }): VNode {
  return (
    <ul class="legend">
      {keys.map((key) => (
        <li>
          <Swatch of={key} />
          <span>{key.name}</span>
        </li>
      ))}
    </ul>
  );
}
