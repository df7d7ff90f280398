import type { DecimalMark } from '../../engine/data/table';
import { numberText } from './csv';

/** How a column writes its numbers, such as `$1,200.50`, `12,5 %`, `(45)` or `007`. */
export interface NumberStyle {
  readonly decimal: DecimalMark;
  readonly groupMark: string;
  readonly leastDigits: number;
  readonly leastDecimals: number;
  /** Left out where the column's numbers keep to no fixed number of decimals. */
  readonly mostDecimals?: number;
  /** What stands before and after the digits. */
  readonly positive: readonly [string, string];
  readonly negative: readonly [string, string];
}

const PARTS = /^(?<before>.*?)(?<digits>[.,]?\d(?:[\d.,'’\s]*\d)?)(?<exponent>e[-+]?\d+)?(?<after>.*)$/is;
/** Beyond this, scaling a number to a whole one is no longer exact. */
const EXACT_DIGITS = 1e15;

/** @param examples Some of the column's cells, with their values. @param values All of the column's values. */
export function numberStyleOf(
  examples: readonly { cell: string; value: number }[],
  values: Float64Array,
  decimal: DecimalMark,
): NumberStyle {
  const parsed = examples.flatMap(({ cell, value }) => {
    const parts = PARTS.exec(cell)?.groups;
    if (!parts || Number.isNaN(value)) return [];
    const [whole, fraction = ''] = parts.digits.split(decimal);
    return [
      { value, whole, decimals: parts.exponent ? 0 : fraction.length, around: [parts.before, parts.after] as const },
    ];
  });
  const [negative, positive] = [-1, 1].map((sign) => parsed.find(({ value }) => Math.sign(value) === sign)?.around);
  const [before, after] = (positive ?? parsed[0]?.around ?? ['', '']).map((text) => text.replace(/[-−–+()]/g, ''));
  return {
    decimal,
    groupMark: parsed.map(({ whole }) => /\D/.exec(whole)?.[0]).find(Boolean) ?? '',
    leastDigits: parsed.find(({ whole }) => /^0\d+$/.test(whole))?.whole.length ?? 1,
    leastDecimals: parsed.length > 0 ? Math.min(20, ...parsed.map(({ decimals }) => decimals)) : 0,
    mostDecimals: decimalsNeeded(values),
    positive: positive ?? [before, after],
    negative: negative ?? [before.replace(/^\s*/, '$&-'), after],
  };
}

/** The fewest decimals that write every value exactly. Rounding to them keeps a value within the column's range. */
function decimalsNeeded(values: Float64Array): number | undefined {
  let decimals = 0;
  let scale = 1;
  let largest = 0;
  for (let i = 0; i < values.length; i++) {
    const size = Math.abs(values[i]);
    if (Number.isNaN(size)) continue;
    for (; Math.round(size * scale) / scale !== size && scale <= EXACT_DIGITS; scale *= 10) decimals++;
    if (size > largest) largest = size;
  }
  return scale <= EXACT_DIGITS && largest * scale <= EXACT_DIGITS ? decimals : undefined;
}

export function writeNumber(value: number, style: NumberStyle): string {
  const { mostDecimals, leastDecimals, decimal, groupMark } = style;
  if (mostDecimals === undefined) return dressed(numberText(Math.abs(value), decimal), value < 0, style);
  const scale = 10 ** mostDecimals;
  const units = Math.round(Math.abs(value) * scale);
  const digits = String(units).padStart(mostDecimals + style.leastDigits, '0');
  const point = digits.length - mostDecimals;
  let end = digits.length;
  while (end > point && digits[end - 1] === '0') end--;
  const whole = groupMark ? digits.slice(0, point).replace(/\B(?=(?:\d{3})+$)/g, groupMark) : digits.slice(0, point);
  const fraction = digits.slice(point, end).padEnd(leastDecimals, '0');
  return dressed(fraction ? whole + decimal + fraction : whole, value < 0 && units > 0, style);
}

function dressed(digits: string, negative: boolean, style: NumberStyle): string {
  const around = negative ? style.negative : style.positive;
  return around[0] + digits + around[1];
}
