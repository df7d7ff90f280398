import { formatFigure } from '../src/diagnostics/wording';

export { countOf, formatCount, formatFigure, formatP, withDecimals } from '../src/diagnostics/wording';

const locale = 'en-US';

function numberFormat(options: Intl.NumberFormatOptions): (value: number) => string {
  const formatter = new Intl.NumberFormat(locale, { maximumSignificantDigits: 3, ...options });
  return (value) => formatter.format(value);
}

/** Keeps three significant digits, because thresholds and probabilities are tiny when a class is very rare. */
export const formatSmall = numberFormat({});
export const formatPercent = numberFormat({ style: 'percent' });
export const formatAmount = numberFormat({ maximumSignificantDigits: undefined, maximumFractionDigits: 2 });

export function formatShare(part: number, whole: number): string {
  if (whole === 0) return '–';
  // A share just under 1 must not round to 100%, because the remainder may be the whole rare class.
  return part < whole && part / whole > 0.999 ? '> 99.9%' : formatPercent(part / whole);
}

export function formatChange(change: number): string {
  const size = formatFigure(Math.abs(change));
  return Number(size) === 0 ? size : `${change < 0 ? '−' : '+'}${size}`;
}

export function formatSeconds(seconds: number): string {
  return seconds < 0.05 ? '< 0.1 s' : `${seconds.toFixed(1)} s`;
}

export function formatDate(iso: string): string {
  return new Date(iso).toLocaleString(locale, { dateStyle: 'medium', timeStyle: 'short' });
}

/** Replaces bidirectional control characters, because one in a name would reverse the figures that follow it. */
export const inOrder = (sentence: string): string => sentence.replace(/\p{Bidi_Control}/gu, '\uFFFD');
