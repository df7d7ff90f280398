import * as v from 'valibot';
import { indices, type Column } from './dataset';

const MAX_LEVELS_PER_COLUMN = 64;
/** A level seen once says nothing about any other training row. */
const MIN_LEVEL_ROWS = 2;

const slot = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(MAX_LEVELS_PER_COLUMN));
/** One coordinate, or slot, per common level. The last, `pooledSlot`, stands for every rare or unseen one. */
export const categoryFeature = v.pipe(
  v.object({ kind: v.literal('category'), slotOf: v.array(slot), missingSlot: slot, pooledSlot: slot }),
  v.check((f) => f.missingSlot <= f.pooledSlot && f.slotOf.every((s) => s <= f.pooledSlot), 'A slot is out of range.'),
);
export type CategoryFeature = v.InferOutput<typeof categoryFeature>;

/** "Missing" is a level like any other. @returns null if all the rows would share one slot. */
export function fitCategories({ values, levels }: Column, rows: Int32Array, maxLevels: number): CategoryFeature | null {
  const missing = levels.length;
  const counts = new Int32Array(missing + 1);
  for (let i = 0; i < rows.length; i++) {
    const cell = values[rows[i]];
    counts[Number.isNaN(cell) ? missing : cell | 0]++;
  }
  const common = indices(counts.length)
    .filter((level) => counts[level] >= MIN_LEVEL_ROWS)
    .sort((a, b) => counts[b] - counts[a] || a - b)
    .subarray(0, Math.min(maxLevels, MAX_LEVELS_PER_COLUMN));
  if (common.length === 0 || counts[common[0]] === rows.length) return null;
  const slots = new Array<number>(counts.length).fill(common.length);
  common.forEach((level, slot) => (slots[level] = slot));
  return { kind: 'category', slotOf: slots.slice(0, missing), missingSlot: slots[missing], pooledSlot: common.length };
}

export function slotOfCell({ slotOf, missingSlot, pooledSlot }: CategoryFeature, cell: number): number {
  if (Number.isNaN(cell)) return missingSlot;
  return cell < slotOf.length ? slotOf[cell | 0] : pooledSlot;
}
