import * as v from 'valibot';
import { columnSpecSchema } from '../../engine/dataset/table';
import { modelSchema } from '../../engine/learners/model';
import { decisionSchema } from '../../engine/validation/classifier';
import { datasetSummarySchema } from '../../protocol/report/report';
import { trainOptionsSchema } from '../../protocol/run-options';

export const MODEL_VERSION = 1;

/** All that is needed to score new rows, and to say where the model came from. Data only. */
export const savedModelSchema = v.object({
  format: v.literal('evenkeel-model'),
  version: v.literal(MODEL_VERSION),
  createdAt: v.string(),
  method: v.object({ id: v.string(), name: v.string() }),
  source: v.object({ name: v.string(), sha256: v.string() }),
  /** With the target, method and seed filled in, so that they reproduce the model. */
  options: trainOptionsSchema,
  target: v.string(),
  /** Negative then positive, or each class of a multi-class target, spelt as in the training file. */
  classes: datasetSummarySchema.entries.classes,
  columns: v.pipe(v.array(columnSpecSchema), v.minLength(1)),
  excluded: v.array(v.object({ name: v.string(), reason: v.string() })),
  giveAways: datasetSummarySchema.entries.giveAways,
  notes: v.array(v.string()),
  /** One for the positive class of two; otherwise one for each class against the rest. */
  classifiers: v.array(v.object({ ...decisionSchema.entries, model: modelSchema })),
});
export type SavedModel = v.InferOutput<typeof savedModelSchema>;
