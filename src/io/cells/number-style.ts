// Writing new numbers in the way that their column writes its own.
import type { DecimalMark } from '../../engine/dataset/table';
import type { TextBuffer } from './text-buffer';

/** How a column writes its numbers, such as `$1,200.50`, `12,5 %`, `(45)` or `007`. */
export interface NumberStyle {
  readonly decimal: DecimalMark;
  readonly groupMark: string;
  readonly leastDigits: number;
  readonly leastDecimals: number;
  /** It is undefined if the column's values have too many digits to be rounded exactly. */
  readonly mostDecimals?: number;
  /** The text before and after the digits, such as a currency sign or brackets. */
  readonly positive: readonly [string, string];
  readonly negative: readonly [string, string];
}

const PARTS = /^(?<before>.*?)(?<digits>[.,]?\d(?:[\d.,'’\s]*\d)?)(?<exponent>e[-+]?\d+)?(?<after>.*)$/is;
/** Above this size, multiplying by a power of ten no longer gives an exact whole number. */
const EXACT_DIGITS = 1e15;
const SCALES = Float64Array.from({ length: 16 }, (_, decimals) => Number(`1e${decimals}`));

/**
 * @param examples Some of the column's cells, with their values.
 * @param values All of the column's values.
 */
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

export function roundedFor({ mostDecimals }: NumberStyle, value: number): number {
  return mostDecimals === undefined ? value : Math.round(value * SCALES[mostDecimals]) / SCALES[mostDecimals] + 0;
}

export function writeNumber(value: number, style: NumberStyle, text: TextBuffer): void {
  const { mostDecimals, leastDecimals } = style;
  const rounded = roundedFor(style, value);
  const around = rounded < 0 ? style.negative : style.positive;
  const size = Math.abs(rounded);
  text.add(around[0]);
  if (mostDecimals === undefined) text.add(numberText(size, style.decimal));
  else {
    const whole = Math.floor(size);
    const fraction = Math.round((size - whole) * SCALES[mostDecimals]);
    writeWhole(whole, style, text);
    if (fraction > 0 || leastDecimals > 0) text.add(style.decimal);
    if (fraction === 0) text.add('0'.repeat(leastDecimals));
    else {
      text.addDigits(fraction, mostDecimals);
      if (leastDecimals > mostDecimals) text.add('0'.repeat(leastDecimals - mostDecimals));
      else text.dropZeros(mostDecimals - leastDecimals);
    }
  }
  text.add(around[1]);
}

function writeWhole(whole: number, style: NumberStyle, text: TextBuffer): void {
  if (whole < 1000 || style.groupMark === '') return text.addDigits(whole, style.leastDigits);
  writeWhole(Math.floor(whole / 1000), style, text);
  text.add(style.groupMark);
  text.addDigits(whole % 1000, 3);
}

/** The shortest text that reads back as exactly `value`. */
export function numberText(value: number, decimal: DecimalMark = '.'): string {
  return decimal === '.' ? String(value) : String(value).replace('.', ',');
}
