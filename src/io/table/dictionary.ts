import { tidy } from '../../diagnostics/wording';
import { categoryKey, levelFinder, unquoted } from '../../engine/dataset/names';
import type { TableColumn } from '../../engine/dataset/table';
import { scramble } from '../../engine/math/random';
import { isMissing } from '../cells/cell-reader';
import { detached } from '../cells/column-format';

/**
 * A column that passes either limit holds identifiers or free text. Further cells get a hash as their code and are not
 * stored.
 */
const MAX_LEVELS = 100_000;
const MAX_CHARACTERS = 20_000_000;

/** Gives each category of a text column a code, and names it after the way that it is most often written. */
export class Dictionary {
  private readonly codes = new Map<string, number>();
  private readonly variants = new Map<string, { code: number; count: number }>();
  private characters = 0;
  private readonly findDeclared: (cell: string) => number | undefined;
  /** Whether some category came too late to be stored. */
  overflows = false;

  /** @param declared Categories that the file declares. They are never merged or missing, even if one is `NA`. */
  constructor(
    private readonly declared: readonly string[] = [],
    private readonly naIsCode = false,
  ) {
    this.findDeclared = levelFinder(declared);
  }

  /** Records `count` occurrences of `cell`, and returns its code, or NaN if it is missing. */
  add(cell: string, count: number): number {
    const known = this.variants.get(cell);
    if (known) {
      known.count += count;
      return known.code;
    }
    const folded = categoryKey(cell);
    const declared = this.declared[this.findDeclared(cell) ?? -1] as string | undefined;
    const key = declared ?? folded;
    const isLevel = folded !== '?' && (declared !== undefined || (this.naIsCode && folded === 'na'));
    const code = isMissing(folded) && !isLevel ? NaN : this.codes.get(key);
    if (this.variants.size >= MAX_LEVELS || this.characters >= MAX_CHARACTERS) {
      this.overflows ||= code === undefined;
      return code ?? entityCode(key);
    }
    const entry = { code: code ?? this.codes.size, count };
    const kept = detached(cell);
    if (code === undefined) this.codes.set(key === cell ? kept : detached(key), entry.code);
    this.variants.set(kept, entry);
    this.characters += cell.length;
    return entry.code;
  }

  levels(): string[] {
    const levels = new Array<string>(this.codes.size);
    const most = new Float64Array(levels.length);
    for (const [cell, { code, count }] of this.variants) {
      if (count > most[code]) [levels[code], most[code]] = [cell, count];
    }
    return levels.map(levelName);
  }

  /** Counts the cells that differ from their level in more than spacing and quotes. */
  merged(levels: readonly string[]): TableColumn['merged'] {
    let merged: TableColumn['merged'];
    for (const [cell, { code, count }] of this.variants) {
      if (Number.isNaN(code) || cell === levels[code] || levelName(cell) === levels[code]) continue;
      merged = { cell, label: levels[code], ...merged, count: count + (merged?.count ?? 0) };
    }
    return merged;
  }
}

/** A code that a category has in every table, from its `categoryKey`. */
export const entityCode = (key: string): number => MAX_LEVELS + hash(key);

const levelName = (cell: string): string => tidy(unquoted(cell));

/** A 52-bit hash, so that a collision is unlikely even among millions of distinct cells. */
function hash(text: string): number {
  let [low, high] = [1, 2];
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(((high << 13) | (high >>> 19)) ^ code, 0x9e3779b1);
  }
  return (scramble(high) >>> 12) * 2 ** 32 + (low >>> 0);
}
