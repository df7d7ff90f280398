import type { DecimalMark } from '../../engine/dataset/table';

/** A cell's value with each decimal mark, or NaN where it cannot be read with that mark. */
interface NumberReadings extends Readonly<Record<DecimalMark, number>> {
  /** A word after the number that is not a currency or a percent sign. */
  readonly unit?: string;
}

const CURRENCY = String.raw`(?:[A-Z]{0,2}\p{Sc}|USD|EUR|GBP|CHF|JPY|CAD|AUD|INR|CNY|kr\.?|zł|Kč|Rs\.?)`;
const DRESSED = new RegExp(
  String.raw`^([-+−–(]?) ?(?:${CURRENCY} ?([-+−–(]?))?([.,]?\d(?:[\d.,'’ ]*\d)?\.?)([eE][-+]?\d+)?` +
    String.raw` ?(?:%|${CURRENCY}|([\p{L}°][\p{L}/°]*[23]?))?([-−–)]?)$`,
  'u',
);
/** Excel's accounting format shows zero as a dash beside the currency sign. */
const ACCOUNTING_ZERO = new RegExp(`^(?:${CURRENCY} ?[-–]|[-–] ?${CURRENCY})$`, 'u');
const LIMIT = /^(?:([<>])(=?)|[≤≥]) ?(.+)$/;
const SIGNS = new Map(Object.entries({ '': 1, '+': 1, '-': -1, '−': -1, '–': -1, '()': -1 }));
/** Digits may be grouped in threes or, as in India, in twos before the last three. */
const DIGITS = {
  '.': /^(?:\d*|[1-9]\d{0,2}(?:[,'’ ]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d*)?$/,
  ',': /^(?:\d*|[1-9]\d{0,2}(?:[.'’ ]\d{3})+)(?:,\d+)?$/,
};
const GROUP_MARKS = { '.': /[,'’ ]/g, ',': /[.'’ ]/g };

/** Reads a number as people write it: `1.234,5`, `$1,200`, `12 %`, `(45)`, `45-`. */
export function readNumber(text: string): NumberReadings | undefined {
  const parts = DRESSED.exec(text);
  if (!parts) return undefined;
  const [, before, within = '', digits, exponent = '', unit, after] = parts;
  const sign = SIGNS.get(before + within + after);
  if (!sign) return undefined;
  const valueWith = (mark: DecimalMark): number =>
    DIGITS[mark].test(digits) ? sign * Number(digits.replace(GROUP_MARKS[mark], '').replace(',', '.') + exponent) : NaN;
  const [point, comma] = [valueWith('.'), valueWith(',')];
  if (!Number.isFinite(point) && !Number.isFinite(comma)) return undefined;
  // Scientific notation has no thousands separators, so the mark must be the decimal mark.
  if (exponent && point !== comma && Number.isFinite(point + comma)) {
    return digits.includes('.') ? { '.': point, ',': NaN, unit } : { '.': NaN, ',': comma, unit };
  }
  return { '.': point, ',': comma, unit };
}

export const isAccountingZero = (text: string): boolean => ACCOUNTING_ZERO.test(text);

/**
 * Reads a limit such as `>200` or `<0.5` as the nearest number past it that has as many decimals, here 201 and 0.4. That
 * keeps its place in the order. `≥200` and `>=200` are 200.
 */
export function readLimit(text: string): NumberReadings | undefined {
  const [, sign, orEqual, rest] = LIMIT.exec(text) ?? [];
  const bound = rest ? readNumber(rest) : undefined;
  // With a unit it is more often the name of a class, such as `>50K`.
  if (!bound || bound.unit !== undefined) return undefined;
  const step = !sign || orEqual ? 0 : sign === '>' ? 1 : -1;
  const past = (mark: DecimalMark): number => {
    const scale = 10 ** (/^\d*/.exec(rest.split(mark)[1] ?? '')?.[0].length ?? 0);
    return /\de/i.test(rest) ? bound[mark] : (Math.round(bound[mark] * scale) + step) / scale;
  };
  return { '.': past('.'), ',': past(',') };
}
