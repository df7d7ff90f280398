// A separate test file: its rows are read as the training columns were, and nothing is decided from them.
import { InputError, note, withReasonWorded, word, type Diagnostic } from '../../diagnostics/diagnostic';
import { balancingMarks, isTrue, rowsLeftOutNote } from '../../engine/checks/usable-rows';
import type { Column } from '../../engine/dataset/dataset';
import type { TableColumn } from '../../engine/dataset/table';
import { numberGroups } from '../../engine/dataset/train-set';
import { applyRecipe } from '../../engine/features/recipe';
import { sharedBytes, sharedFloats } from '../../engine/math/arrays';
import { batchesOf, openSource } from '../../io/formats';
import { rowLimit, tooManyRows } from '../../io/limits';
import { findColumn, textOf, type Cell, type TableSource } from '../../io/table-source';
import { Dictionary } from '../../io/table/dictionary';
import { joinColumns } from '../../io/table/join-columns';
import { labelReader } from '../../io/table/label-reader';
import { SpecReader } from '../../io/table/spec-reader';
import { isUnicode } from '../../io/text/text-file';
import type { ReadOptions } from '../../protocol/run-options';
import { knownLabels } from './derive';
import type { Loaded } from './load';

export async function appendTestRows(
  training: Loaded,
  path: string,
  options: ReadOptions,
  signal?: AbortSignal,
): Promise<Loaded> {
  try {
    return await append(
      training,
      await openSource(path, options, { signal, usualEncoding: legacyEncodingOf(training) }),
    );
  } catch (error) {
    // The wrapping error has no line, so the editor will not jump to that line of the training file.
    throw error instanceof InputError ? new InputError('in-test-file', { cause: error.diagnostic }) : error;
  }
}

/** The training file's encoding if it is not Unicode. Other files from the same place probably have it too. */
export function legacyEncodingOf({ summary }: Loaded): string | undefined {
  const encoding = summary.reading?.encoding;
  return encoding && !isUnicode(encoding) ? encoding : undefined;
}

async function append(training: Loaded, source: TableSource): Promise<Loaded> {
  const { data, specs, recipe, summary, groupColumn } = training;
  const features = new SpecReader(specs, source);
  const test = await readLabelledRows(source, features, training);
  const testFrom = training.lines.length;
  const rows = testFrom + test.lines.length;
  const notes = [
    ...features.unseen().map(({ name, cells }) => note('test-unseen-categories', { column: name, cells })),
    ...features.parseFailures().map(({ name, cells }) => note('test-parse-failures', { column: name, cells })),
  ];
  const noteOn = new Map(notes.map((found) => [found.params.column, word(found)]));
  const leftOut = [
    { rows: test.synthetic, reason: note('test-rows-synthetic') },
    { rows: test.unlabelled, reason: note('test-rows-unlabelled') },
  ].filter((entry) => entry.rows > 0);
  const inputs = joinColumns(specs, [training.inputs, ...test.batches], sharedFloats);
  const labels = filled(sharedBytes(rows), [data.labels, test.labels]);
  // Without a label delay only the training rows' times are used, to order the inner splits.
  const times =
    data.labelDelay === undefined ? data.times : inputs.find(({ name }) => name === recipe!.history!.time)!.values;
  return {
    ...training,
    inputs,
    data: {
      columns: applyRecipe(recipe, inputs, recipe?.history && knownLabels(labels, training.positive)),
      labels,
      times: times && filled(sharedFloats(rows).fill(Infinity), [times]),
      eventTime: inputs.find(({ name }) => name === data.eventTime?.name),
      labelDelay: data.labelDelay,
      groups: groupColumn && numberGroups(filled(new Float64Array(rows), [groupColumn.values, test.groups])),
    },
    lines: filled(new Int32Array(rows), [training.lines, test.lines]),
    testFrom,
    testOrigin: { ...source.origin, sha256: await source.sha256() },
    diagnostics: [...training.diagnostics, ...source.notes.map(inTestFile), ...notes, ...leftOut.map(rowsLeftOutNote)],
    summary: {
      ...summary,
      features: summary.features.map((feature) => ({
        ...feature,
        notes: feature.notes.concat(noteOn.get(feature.name) ?? []),
      })),
      rowsLeftOut: [...summary.rowsLeftOut, ...leftOut.map(withReasonWorded)],
    },
  };
}

const inTestFile = (cause: Diagnostic): Diagnostic => note('in-test-file', { cause });

interface LabelledRows {
  readonly batches: Column[][];
  readonly labels: number[];
  readonly lines: number[];
  readonly groups: number[];
  /** How many rows were left out, for each reason. */
  synthetic: number;
  unlabelled: number;
}

async function readLabelledRows(source: TableSource, features: SpecReader, training: Loaded): Promise<LabelledRows> {
  const { specs, summary, classes, againstRest } = training;
  const labelsOf = labelReader(source, { name: summary.target, classes, againstRest });
  const syntheticAt = source.columns.indexOf(balancingMarks(source.columns)[0]);
  const groupOf = groupReader(source, training.groupColumn);
  const found: LabelledRows = {
    batches: [],
    labels: [],
    lines: [],
    groups: [],
    synthetic: 0,
    unlabelled: 0,
  };
  for await (const batch of batchesOf(source)) {
    const labels = labelsOf(batch);
    const kept = new Uint8Array(labels.length);
    for (const [row, cells] of batch.rows().entries()) {
      if (syntheticAt >= 0 && isTrue(textOf(cells[syntheticAt]))) found.synthetic++;
      else if (Number.isNaN(labels[row])) found.unlabelled++;
      else {
        kept[row] = 1;
        found.labels.push(labels[row]);
        found.lines.push(batch.lines[row]);
        found.groups.push(groupOf(cells));
      }
    }
    found.batches.push(
      features.read(batch).map((column) => ({ ...column, values: column.values.filter((_, i) => kept[i]) })),
    );
    const width = specs.length + 1;
    if (training.lines.length + found.lines.length > rowLimit(width)) throw tooManyRows(source.name, width);
  }
  if (found.lines.length > 0) return found;
  throw new InputError('test-file-unlabelled', { file: source.name, column: summary.target });
}

/** Numbers a row's group as the training rows' groups are numbered, so that a group on both sides can be noticed. */
function groupReader(source: TableSource, column?: TableColumn): (cells: readonly Cell[]) => number {
  const position = column ? findColumn(source, column.name) : -1;
  if (!column || position < 0) return () => NaN;
  const dictionary = new Dictionary(column.levels);
  for (const level of column.levels) dictionary.add(level, 1);
  return (cells) => dictionary.add(textOf(cells[position]), 1);
}

function filled<T extends Float64Array | Int32Array | Uint8Array>(whole: T, parts: ArrayLike<number>[]): T {
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}
