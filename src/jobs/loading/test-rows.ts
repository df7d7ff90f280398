import { InputError } from '../../diagnostics/errors';
import { balancingMarks, isTrue, SYNTHETIC_REASON } from '../../engine/checks/usable-rows';
import { counted, nameFinder, quote, quoteAll } from '../../engine/dataset/names';
import { sharedBytes, sharedFloats } from '../../engine/math/arrays';
import { recordsOf } from '../../io/input/chunks';
import type { Input } from '../../io/input/input';
import { rowLimit, tooManyRows } from '../../io/input/limits';
import { Dictionary } from '../../io/table/dictionary';
import { SpecReader, type CellCount } from '../../io/table/spec-reader';
import type { ReadOptions } from '../../protocol/run-options';
import { openSource } from '../source';
import type { Prepared } from './prepare';

/** The class of every label but the positive one, when that was picked from several. */
const THE_REST = 0;

/** Appends a test file's rows, read as the training columns were. Nothing is decided from them. */
export async function appendTestRows(
  training: Prepared,
  path: string,
  options: ReadOptions,
  signal?: AbortSignal,
): Promise<Prepared> {
  try {
    return await append(training, path, options, signal);
  } catch (error) {
    // The line is not one of the training file, so the editor must not jump to it.
    if (error instanceof InputError) throw new InputError(`In the test file: ${error.message}`);
    throw error;
  }
}

async function append(training: Prepared, path: string, options: ReadOptions, signal?: AbortSignal): Promise<Prepared> {
  const { specs, summary } = training;
  const input = await openSource(path, options, { signal });
  const features = new SpecReader(specs, input);
  const test = await readLabelledRows(input, features, training);
  const testFrom = training.lines.length;
  const rows = testFrom + test.lines.length;
  const noted = (found: CellCount[], what: string) =>
    found.map(({ name, cells }) => [name, `In the test file, ${counted(cells, 'cell')} had ${what}.`] as const);
  const noteOn = new Map([
    ...noted(features.unseen(), 'a category not seen in training, treated as rare'),
    ...noted(features.parseFailures(), 'no value of this kind, read as missing'),
  ]);
  const leftOut = [
    { rows: test.synthetic, reason: `In the test file. ${SYNTHETIC_REASON}` },
    { rows: test.unlabelled, reason: 'They have no label in the test file.' },
  ];
  return {
    ...training,
    columns: training.columns.map((column, index) => ({
      ...column,
      values: joined(sharedFloats(rows), [column.values, ...test.columns[index]]),
    })),
    classOf: joined(sharedBytes(rows), [training.classOf, test.classOf]),
    lines: joined(new Int32Array(rows), [training.lines, test.lines]),
    groups: training.groups && joined(sharedFloats(rows), [training.groups, test.groups]),
    testFrom,
    summary: {
      ...summary,
      features: summary.features.map((feature) => ({
        ...feature,
        notes: feature.notes.concat(noteOn.get(feature.name) ?? []),
      })),
      rowsLeftOut: [...summary.rowsLeftOut, ...leftOut.filter((entry) => entry.rows > 0)],
    },
  };
}

interface LabelledRows {
  /** Each feature's values, in parts. */
  readonly columns: Float64Array[][];
  readonly classOf: number[];
  readonly lines: number[];
  readonly groups: number[];
  /** Rows left out. */
  synthetic: number;
  unlabelled: number;
}

async function readLabelledRows(input: Input, features: SpecReader, training: Prepared): Promise<LabelledRows> {
  const { specs, summary, classes, againstRest } = training;
  const target = new SpecReader(
    [{ name: summary.target, kind: 'categorical', levels: classes, spelling: { type: 'text' } }],
    input,
  );
  const syntheticAt = input.headings.indexOf(balancingMarks(input.headings)[0]);
  const groupOf = groupReader(input, training.groupColumn);
  const columns = specs.map(() => []);
  const found: LabelledRows = { columns, classOf: [], lines: [], groups: [], synthetic: 0, unlabelled: 0 };
  for await (const chunk of input.chunks()) {
    const batch = recordsOf(chunk, input.layout);
    const [{ values: labels }] = target.read(batch);
    const kept = new Uint8Array(batch.rows.length);
    for (const [row, cells] of batch.rows.entries()) {
      const isUnseen = labels[row] === classes.length;
      if (syntheticAt >= 0 && isTrue(cells[syntheticAt])) found.synthetic++;
      else if (Number.isNaN(labels[row])) found.unlabelled++;
      else if (isUnseen && !againstRest) throw unknownClass(cells[target.plans[0].position], batch.lines[row], classes);
      else {
        kept[row] = 1;
        found.classOf.push(isUnseen ? THE_REST : labels[row]);
        found.lines.push(batch.lines[row]);
        found.groups.push(groupOf(cells));
      }
    }
    features.read(batch).forEach(({ values }, column) => found.columns[column].push(values.filter((_, i) => kept[i])));
    const width = specs.length + 1;
    if (training.lines.length + found.lines.length > rowLimit(width)) throw tooManyRows(input.name, width);
  }
  if (found.lines.length > 0) return found;
  throw new InputError(`${input.name} has no row with a label in ${quote(summary.target)}. Choose a labelled file.`);
}

/** Numbers a row's group as the training rows' are, so that a group on both sides shows. NaN where it has none. */
function groupReader({ headings }: Input, column: Prepared['groupColumn']): (cells: string[]) => number {
  const position = column ? nameFinder(headings.map(({ name }) => name))(column.name) : -1;
  if (!column || position < 0) return () => NaN;
  const dictionary = new Dictionary(column.levels);
  for (const level of column.levels) dictionary.add(level, 1);
  return (cells) => dictionary.add(cells[position], 1);
}

function joined<T extends Float64Array | Int32Array | Uint8Array>(whole: T, parts: ArrayLike<number>[]): T {
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

function unknownClass(cell: string, line: number, classes: string[]): InputError {
  return new InputError(
    `Line ${line} has the label ${quote(cell)}, but the training file has only ${quoteAll(classes)}. Spell the labels alike.`,
    line,
  );
}
