// The schema of a saved check: how a model did on new rows, beside how it did in training.
import * as v from 'valibot';
import { performanceSchema } from '../../engine/metrics/performance';
import { readOptionsSchema } from '../run-options';
import { reportSchema } from './report';
import { diagnosticsSchema, severitySchema } from './result';

const figure = v.nullable(v.number());
const finding = v.object({ severity: severitySchema, text: v.string() });
const file = v.object({ name: v.string(), path: v.optional(v.string()) });

const shift = v.object({
  /** The share of the rows that would have to move to another band: the total variation distance. */
  distance: figure,
  /** The share of the rows in each band. */
  bands: v.array(v.object({ label: v.string(), then: figure, now: v.number() })),
});
export type Shift = v.InferOutput<typeof shift>;

export const modelCheckSchema = v.object({
  format: v.literal('evenkeel-check'),
  version: v.literal(1),
  createdAt: v.string(),
  title: v.optional(v.string()),
  source: reportSchema.entries.source,
  /** The earlier rows, for a model with history. */
  past: v.optional(file),
  options: readOptionsSchema,
  model: v.object({
    ...file.entries,
    method: v.string(),
    target: v.string(),
    createdAt: v.string(),
    /** A model of more than two classes has no single one. */
    threshold: v.optional(v.number()),
  }),
  /** It is null if there is not enough evidence either way, as with too few rows. */
  holdsUp: v.nullable(v.boolean()),
  /** The answer in a sentence, with the remedy. */
  verdict: v.string(),
  rows: v.number(),
  /** The figures on held-out training rows, and on those of the new rows that have a label. */
  heldOut: v.optional(performanceSchema),
  labelled: v.optional(performanceSchema),
  periods: v.array(v.object({ from: v.string(), to: v.string(), ...performanceSchema.entries })),
  /** Whether the threshold still meets its objective. */
  objective: v.optional(finding),
  /** The share of all the new rows that was flagged, and the spread of their probabilities. */
  flagged: v.optional(v.number()),
  scores: v.optional(shift),
  /** `reliance` is the column's share of what the model relies on. */
  columns: v.array(v.object({ name: v.string(), reliance: figure, finding: v.optional(finding), ...shift.entries })),
  /** The verdict, and then what was noticed. `notes` words those that belong to no other field. */
  diagnostics: v.unwrap(diagnosticsSchema),
  notes: v.array(v.string()),
});
export type ModelCheck = v.InferOutput<typeof modelCheckSchema>;
