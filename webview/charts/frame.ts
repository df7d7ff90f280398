import * as Plot from '@observablehq/plot';
import { colors } from './series';

/** The average width of a character in a chart, in pixels, and the size of its font. */
export const font = { character: 6.6, size: 11 };

export const gridStyle = { stroke: colors.text, strokeOpacity: 0.09 };

export const tipStyle = { stroke: colors.quiet, lineHeight: 1.3 };

/** Size and margins for a chart with two numeric axes. */
export function squareFrame(width: number): Plot.PlotOptions {
  const height = Math.round(Math.min(320, Math.max(220, width * 0.78)));
  return { height, marginTop: 26, marginRight: 18, marginBottom: 38, marginLeft: 44 };
}

/** Size, margins and axis for a chart with named rows. Rows go by index, since names may repeat. */
export function rowFrame(
  rows: readonly { name: string }[],
  width: number,
  rowHeight = 26,
): Plot.PlotOptions & { rowNames: Plot.Markish } {
  const names = rows.map(({ name }) => name);
  const longest = names.reduce((most, name) => Math.max(most, name.length), 0);
  const marginLeft = Math.min(width * 0.45, longest * font.character + 16);
  return {
    height: names.length * rowHeight + 42,
    marginTop: 4,
    marginBottom: 38,
    marginLeft,
    y: { type: 'band', domain: [...names.keys()], padding: 0.3 },
    rowNames: Plot.axisY({
      label: null,
      tickSize: 0,
      tickPadding: 8,
      tickFormat: (row: number) => names[row],
      fontVariant: 'normal',
      textOverflow: 'ellipsis',
      lineWidth: (marginLeft - 10) / font.size / 1.1,
    }),
  };
}

export function xAxis(label: string | null, width: number): Plot.ScaleOptions {
  return { label, labelAnchor: 'center', labelArrow: 'none', tickSize: 0, ticks: Math.max(2, Math.floor(width / 130)) };
}

export function yAxis(label: string | null): Plot.ScaleOptions {
  return { label, labelArrow: 'none', tickSize: 0, ticks: 5 };
}
