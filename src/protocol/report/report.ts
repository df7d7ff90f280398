// The schemas of a saved report and a saved study.
import * as v from 'valibot';
import { columnKinds } from '../../engine/dataset/dataset';
import { splitSchemes } from '../../engine/validation/plan';
import { evaluateOptionsSchema } from '../run-options';
import { diagnosticsSchema, methodResultSchema, metricsSchema, severitySchema } from './result';

const figure = v.nullable(v.number());

const words = v.array(v.object({ word: v.string(), weight: v.number(), rows: v.number() }));
const splitRole = v.picklist(['group', 'time']);

const feature = v.object({
  name: v.string(),
  kind: v.picklist(columnKinds),
  /** Whether the column holds dates. Its values are then milliseconds since 1970. */
  date: v.boolean(),
  /** The number of missing cells. */
  missing: v.number(),
  /** Up to 12 value ranges or categories, each with its rows per class, in the order of `classes`. */
  distribution: v.array(v.object({ label: v.string(), counts: v.array(v.number()) })),
  /** What was decided about the column, such as reading unparsed cells as missing or pooling rare categories. */
  notes: v.array(v.string()),
});

/** The table as it was understood, and everything that was decided about it. */
export const datasetSummarySchema = v.object({
  rows: v.number(),
  /** The number of positive rows. With more than two classes, it counts the rarest class. */
  positives: v.number(),
  target: v.string(),
  positiveLabel: v.string(),
  /** Two entries (negative, then positive), or one per class of a multi-class target. */
  classes: v.array(v.object({ label: v.string(), rows: v.number() })),
  features: v.array(feature),
  /** `reason` is a short phrase. `restorable` says that the `include` option, or lifting `exclude`, brings it back. */
  excluded: v.array(v.object({ name: v.string(), reason: v.string(), restorable: v.boolean() })),
  rowsLeftOut: v.array(v.object({ rows: v.number(), reason: v.string() })),
  /** Features that seem to leak the target. They are still used. */
  giveAways: v.array(v.object({ name: v.string(), reason: v.string() })),
  /** Columns that look like a group or a time to split by. */
  suggestions: v.array(v.object({ name: v.string(), role: splitRole, reason: v.string() })),
  /** How the file was read. Left out for rows given in memory. */
  reading: v.optional(
    v.object({
      format: v.string(),
      header: v.boolean(),
      /** Only a text file has a separator and an encoding, and only a workbook has a sheet. */
      separator: v.optional(v.string()),
      encoding: v.optional(v.string()),
      encodingGuessed: v.optional(v.boolean()),
      sheet: v.optional(v.string()),
      decimal: v.picklist(['.', ',']),
      notes: v.array(v.string()),
    }),
  ),
});
export type DatasetSummary = v.InferOutput<typeof datasetSummarySchema>;

const source = v.object({
  name: v.string(),
  /** Absolute. Left out for rows given in memory and for files never saved. */
  path: v.optional(v.string()),
  sha256: v.string(),
  /** The text came from an editor with unsaved edits. */
  unsaved: v.boolean(),
  /** It is false for a workbook, a Parquet file, an archive or a pipe, whose rows an editor cannot show as lines. */
  hasLines: v.optional(v.boolean()),
});

const validation = v.object({
  scheme: v.picklist(splitSchemes),
  /** A phrase such as "5-fold cross-validation, repeated 3 times". */
  description: v.string(),
  repeats: v.number(),
  splits: v.array(
    v.object({
      trainRows: v.number(),
      testRows: v.number(),
      testPositives: v.number(),
      /** In a split by time, the first and last times that were tested, as in "2024-01-01 to 2024-03-31". */
      period: v.optional(v.string()),
    }),
  ),
  /** The average precision of guessing: the share of positives among the test rows. */
  noSkill: v.number(),
  notes: v.array(v.string()),
});

/** Whether the leader's average precision really beats each other method's. */
const comparison = v.object({
  leader: v.string(),
  /** Reports from 0.2.0 have one of the last two. */
  test: v.picklist(['jackknife', 'corrected-t', 'paired-bootstrap']),
  against: v.array(
    v.object({
      id: v.string(),
      difference: v.number(),
      /** The two-sided p-value, after Holm's correction. */
      p: figure,
      beaten: v.boolean(),
      /** The KDE paper's two-proportion z-test on accuracy, uncorrected. */
      accuracyTest: v.object({ z: figure, p: figure }),
    }),
  ),
  /** The best balancing method against the very same method unbalanced, when the run has such a pair. */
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
  /** The separate table that was tested on, if there was one. Reports from 0.2.0 have only its path, in `options`. */
  testSource: v.optional(source),
  /** The target, methods, objective and seed are always filled in, so that these options reproduce the run. */
  options: evaluateOptionsSchema,
  dataset: datasetSummarySchema,
  validation,
  /** One entry per method asked for, in that order. */
  methods: v.array(methodResultSchema),
  comparison: v.optional(comparison),
  /** The leader's scores without the columns that seem to leak the target, if any other column is left. */
  withoutGiveAways: v.optional(v.object({ id: v.string(), metrics: metricsSchema })),
  /** If the checks chose the split: the leader's average precision on shuffled rows. It is `exact` if every fold was run. */
  shuffled: v.optional(
    v.object({ column: v.string(), role: splitRole, averagePrecision: v.number(), exact: v.boolean() }),
  ),
  /** For each text column, the words that count most for and against the positive class. */
  topWords: v.optional(v.array(v.object({ column: v.string(), for: words, against: words }))),
  /** What the checks found, beyond what `dataset` and `validation` say. Reports from 0.2.0 have none. */
  checks: v.optional(
    v.array(
      v.object({
        code: v.string(),
        severity: severitySchema,
        message: v.string(),
        column: v.optional(v.string()),
        columns: v.optional(v.array(v.string())),
        role: v.optional(splitRole),
      }),
    ),
  ),
  /** Reasons to trust the figures less. */
  warnings: v.array(v.string()),
  /** All that was found or decided about the table and its splits. */
  diagnostics: diagnosticsSchema,
});
export type Report = v.InferOutput<typeof reportSchema>;

/** Whether the rows that a report's mistakes name are lines of a text that an editor can open. */
export function rowsHaveLines({ source, testSource }: Pick<Report, 'source' | 'testSource'>): boolean {
  const { hasLines, path, unsaved } = testSource ?? source;
  return hasLines ?? (path !== undefined || unsaved);
}

export const studySchema = v.object({
  format: v.literal('evenkeel-study'),
  version: v.literal(1),
  createdAt: v.string(),
  title: v.optional(v.string()),
  status: reportSchema.entries.status,
  options: evaluateOptionsSchema,
  /** An entry with neither a report nor an error is still to run. */
  sets: v.array(
    v.object({
      name: v.string(),
      path: v.string(),
      report: v.optional(reportSchema),
      error: v.optional(v.string()),
      diagnostics: diagnosticsSchema,
    }),
  ),
});
export type Study = v.InferOutput<typeof studySchema>;
