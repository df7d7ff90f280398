import * as v from 'valibot';
import { evaluateOptionsSchema } from '../run-options';
import { datasetSummarySchema } from './dataset';
import { methodResultSchema, metricsSchema } from './result';

const figure = v.nullable(v.number());

const source = v.object({
  name: v.string(),
  /** Absolute. Left out for rows given in memory and for files never saved. */
  path: v.optional(v.string()),
  sha256: v.string(),
  /** The text came from an editor with unsaved edits. */
  unsaved: v.boolean(),
});

const validation = v.object({
  scheme: v.picklist(['folds', 'holdout', 'fold-column', 'groups', 'time', 'test-file']),
  /** In words: "5-fold cross-validation, repeated 3 times". */
  description: v.string(),
  repeats: v.number(),
  splits: v.array(v.object({ trainRows: v.number(), testRows: v.number(), testPositives: v.number() })),
  /** The average precision of guessing: the share of positives among the test rows. */
  noSkill: v.number(),
  notes: v.array(v.string()),
});

/** Whether the leader's average precision really beats each other method's. */
const comparison = v.object({
  leader: v.string(),
  test: v.picklist(['corrected-t', 'paired-bootstrap']),
  against: v.array(
    v.object({
      id: v.string(),
      difference: v.number(),
      /** Two-sided, after Holm's correction. */
      p: figure,
      beaten: v.boolean(),
      /** The KDE paper's two-proportion z-test on accuracy, uncorrected. */
      accuracyTest: v.object({ z: figure, p: figure }),
    }),
  ),
  /** The best balancing method against its unbalanced counterpart, when the run has such a pair. */
  balancing: v.optional(
    v.object({
      balanced: v.string(),
      plain: v.string(),
      difference: v.number(),
      verdict: v.picklist(['helped', 'hurt', 'unclear']),
    }),
  ),
});

export const reportSchema = v.object({
  format: v.literal('evenkeel-report'),
  version: v.literal(1),
  createdAt: v.string(),
  /** A name given by the user. */
  title: v.optional(v.string()),
  status: v.picklist(['running', 'complete', 'stopped']),
  source,
  /** With the target, methods and seed filled in, so that they reproduce the run. */
  options: evaluateOptionsSchema,
  dataset: datasetSummarySchema,
  validation,
  /** One entry per method asked for, in that order. */
  methods: v.array(methodResultSchema),
  comparison: v.optional(comparison),
  /** The leader run again without the columns that seem to give the target away, where any column is left. */
  withoutGiveAways: v.optional(v.object({ id: v.string(), metrics: metricsSchema })),
  /** Reasons to trust the figures less, shown with the headline. */
  warnings: v.array(v.string()),
});
export type Report = v.InferOutput<typeof reportSchema>;

export const studySchema = v.object({
  format: v.literal('evenkeel-study'),
  version: v.literal(1),
  createdAt: v.string(),
  title: v.optional(v.string()),
  status: reportSchema.entries.status,
  options: evaluateOptionsSchema,
  /** An entry with neither a report nor an error is still to run. */
  sets: v.array(
    v.object({ name: v.string(), path: v.string(), report: v.optional(reportSchema), error: v.optional(v.string()) }),
  ),
});
export type Study = v.InferOutput<typeof studySchema>;
