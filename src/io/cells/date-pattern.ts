// Dates in the pattern that an ARFF header declares, which is that of Java's SimpleDateFormat.
import { fullYear, monthNamed } from './date';

const TOKENS = /'([^']*)'|([a-z])\2*|[^]/gi;
const WORD_FIELDS: Readonly<Record<string, string>> = {
  E: '[a-z]+',
  a: '[ap]m',
  z: String.raw`z|utc|gmt|(?:gmt)?[-+]\d\d:?(?:\d\d)?`,
};

/** Makes a function that rewrites a cell of that pattern year first, and leaves any other cell as it is. */
export function patternRewriter(pattern: string): (cell: string) => string {
  const fields: string[] = [];
  const source = pattern.replace(TOKENS, (token, quoted?: string, letter?: string) => {
    if (letter === undefined) return (quoted ?? token).replace(/[^\w]/g, '\\$&');
    const field = letter.replace(/[ZX]/, 'z').replace(/[hkK]/, 'H');
    fields.push(field);
    if (field === 'M' && token.length > 2) return '([a-z]+)';
    return `(${WORD_FIELDS[field] ?? String.raw`\d{1,${Math.max(2, token.length)}}`})`;
  });
  const whole = new RegExp(`^${source}$`, 'i');
  return (cell) => {
    const parts = whole.exec(cell.trim());
    if (!parts) return cell;
    const found: Partial<Record<string, string>> = Object.fromEntries(fields.map((field, i) => [field, parts[i + 1]]));
    const { y = '1970', M = '1', d = '1', H = '0', m = '0', s = '0', S = '0', a = '', z = '' } = found;
    const day = `${fullYear(y)}-${Number(M) || monthNamed(M)}-${d}`;
    return `${day} ${H}:${m.padStart(2, '0')}:${s.padStart(2, '0')}.${S.padStart(3, '0')}${a}${z}`;
  };
}
