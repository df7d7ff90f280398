import * as Plot from '@observablehq/plot';
import type { ChartSpec } from './chart';
import { font } from './frame';
import { colors } from './series';

interface RankedMethod {
  readonly name: string;
  readonly rank: number;
}

/** The longest runs of methods whose mean ranks differ by less than the critical difference, as spans of rank. */
export function alikeSpans(ranks: readonly number[], difference: number): [from: number, to: number][] {
  const reach = ranks.map((rank) => ranks.findLastIndex((other) => other - rank < difference));
  return ranks.flatMap((rank, i) => (reach[i] > i && reach[i] !== reach[i - 1] ? [[rank, ranks[reach[i]]]] : []));
}

/**
 * Demšar's diagram, laid out in pixels down from the axis.
 * @param methods Best first.
 */
export function criticalDifferenceChart(methods: readonly RankedMethod[], difference: number): ChartSpec {
  const worst = methods.length;
  const ranks = methods.map(({ rank }) => rank);
  const spans = alikeSpans(ranks, difference).map(([from, to], i) => ({ from, to, y: 14 + 9 * i }));
  const half = Math.ceil(worst / 2);
  const leads = methods.map(({ name, rank }, i) => ({
    rank,
    text: `${name}\n${rank.toFixed(2)}`,
    left: i < half,
    edge: i < half ? 1 : worst,
    y: 30 + 9 * spans.length + 32 * (i < half ? i : worst - 1 - i),
  }));
  const [top, bottom] = [-58, leads[half - 1].y + 20];
  const ruler = [1, Math.min(worst, 1 + difference)];
  const rulerText = `CD = ${difference.toFixed(3)}${1 + difference > worst ? ', longer than the axis' : ''}`;
  const wholeRanks = methods.map((_, i) => i + 1);
  return {
    title: 'Critical difference',
    caption: 'Mean ranks, best on the left. Nemenyi’s test cannot tell apart the methods that a thick bar joins.',
    plot: (width) => {
      const margin = Math.min(width * 0.33, Math.max(...methods.map(({ name }) => name.length)) * font.character + 24);
      const names = (left: boolean) =>
        Plot.text(
          leads.filter((lead) => lead.left === left),
          {
            x: 'edge',
            y: 'y',
            text: 'text',
            textAnchor: left ? 'end' : 'start',
            dx: left ? -8 : 8,
            lineHeight: 1.2,
            textOverflow: 'ellipsis',
            lineWidth: (margin - 10) / font.size / 1.1,
          },
        );
      return {
        height: bottom - top,
        margin: 0,
        marginLeft: margin,
        marginRight: margin,
        axis: null,
        x: { domain: [1, worst] },
        y: { domain: [bottom, top] },
        marks: [
          Plot.lineX(ruler, { y: -36, marker: 'tick' }),
          Plot.text([rulerText], { x: 1, y: -48, textAnchor: 'start' }),
          Plot.lineX(wholeRanks, { y: 0, marker: 'tick' }),
          Plot.textX(wholeRanks, { y: -14 }),
          Plot.ruleX(leads, { x: 'rank', y1: 0, y2: 'y', stroke: colors.quiet }),
          Plot.ruleY(leads, { y: 'y', x1: 'rank', x2: 'edge', stroke: colors.quiet }),
          Plot.dotX(ranks, { y: 0, r: 3, fill: colors.text }),
          Plot.ruleY(spans, { y: 'y', x1: 'from', x2: 'to', inset: -4, stroke: colors.accent, strokeWidth: 4 }),
          names(true),
          names(false),
        ],
      };
    },
  };
}
