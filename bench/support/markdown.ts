import { formatCount } from '../../src/diagnostics/wording';

type Row = readonly (string | number)[];

/** The first `textColumns` columns are aligned left and the rest right. A table with no rows is left out. */
export function table(header: Row, rows: readonly Row[], textColumns = 1): string {
  if (rows.length === 0) return '';
  const rule = header.map((_, column) => (column < textColumns ? '---' : '--:'));
  return [header, rule, ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');
}

export const paragraphs = (...parts: string[]): string => parts.filter(Boolean).join('\n\n');

/** Replaces what stands between `<!-- id -->` and `<!-- /id -->`. */
export function replaceMarked(page: string, id: string, content: string): string {
  const opening = `<!-- ${id} -->`;
  const start = page.indexOf(opening);
  const end = page.indexOf(`<!-- /${id} -->`, start);
  if (start < 0 || end < 0) throw new Error(`The page has no place marked ${opening}.`);
  return `${page.slice(0, start)}${opening}\n<!-- prettier-ignore-start -->\n\n${content}\n\n<!-- prettier-ignore-end -->\n${page.slice(end)}`;
}

export const code = (id: string): string => `\`${id}\``;
export const seconds = (value: number): string => value.toFixed(value < 10 ? 2 : 1);
export const megabytes = (bytes: number): string => formatCount(bytes / 1e6);
export const times = (ratio: number): string => `${ratio.toFixed(ratio < 2 ? 2 : 1)}×`;
export const signed = (difference: number): string => `${difference < 0 ? '−' : '+'}${Math.abs(difference).toFixed(3)}`;
