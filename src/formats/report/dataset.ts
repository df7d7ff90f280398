import * as v from 'valibot';
import { columnKinds } from '../../engine/data/dataset';

const feature = v.object({
  name: v.string(),
  kind: v.picklist(columnKinds),
  /** Read as dates; the values are then milliseconds since 1970. */
  date: v.boolean(),
  /** The number of missing cells. */
  missing: v.number(),
  /** Up to 12 value ranges or categories, each with its rows per class, in the order of `classes`. */
  distribution: v.array(v.object({ label: v.string(), counts: v.array(v.number()) })),
  /** What was decided about it: stray words read as missing, rare categories pooled. */
  notes: v.array(v.string()),
});

/** The table as it was understood, and everything that was decided about it. */
export const datasetSummarySchema = v.object({
  rows: v.number(),
  /** With more than two classes, the rows of the rarest. */
  positives: v.number(),
  target: v.string(),
  positiveLabel: v.string(),
  /** Two entries (negative, then positive), or one per class of a multi-class target. */
  classes: v.array(v.object({ label: v.string(), rows: v.number() })),
  features: v.array(feature),
  /** `reason` is a short phrase. `restorable` says that the `include` option, or lifting `exclude`, brings it back. */
  excluded: v.array(v.object({ name: v.string(), reason: v.string(), restorable: v.boolean() })),
  rowsLeftOut: v.array(v.object({ rows: v.number(), reason: v.string() })),
  /** Features that seem to give the target away. They stay in. */
  giveAways: v.array(v.object({ name: v.string(), reason: v.string() })),
  /** Columns that look like a group or a time to split by. */
  suggestions: v.array(v.object({ name: v.string(), role: v.picklist(['group', 'time']), reason: v.string() })),
  /** How the file was read. Left out for rows given in memory. */
  reading: v.optional(
    v.object({
      format: v.picklist(['csv', 'arff']),
      separator: v.string(),
      header: v.boolean(),
      encoding: v.string(),
      decimal: v.picklist(['.', ',']),
      notes: v.array(v.string()),
    }),
  ),
});
export type DatasetSummary = v.InferOutput<typeof datasetSummarySchema>;
