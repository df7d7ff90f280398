import { InputError } from '../../engine/data/errors';
import { balancingMarks, isTrue, SYNTHETIC_REASON } from '../../engine/data/prepare/rows';
import { sharedBytes, sharedFloats } from '../../engine/data/shared-memory';
import { counted, quote, quoteAll } from '../../engine/data/text';
import { recordsOf } from '../../formats/input/chunks';
import { rowLimit, tooManyRows } from '../../formats/input/limits';
import type { ReadOptions } from '../../formats/run-options';
import { SpecReader } from '../../formats/table/spec-reader';
import { openSource } from '../source';
import type { Prepared } from './prepare';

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
  const { specs, summary, classes, againstRest } = training;
  const input = await openSource(path, options, { signal });
  const { name: file, headings } = input;

  const features = new SpecReader(specs, input);
  const targetSpec = {
    name: summary.target,
    kind: 'categorical',
    levels: classes,
    spelling: { type: 'text' },
  } as const;
  const target = new SpecReader([targetSpec], input);
  const synthetic = headings.indexOf(balancingMarks(headings)[0]);

  const parts = training.columns.map(({ values }) => [values]);
  const [classOf, lines, tableRows]: number[][] = [[], [], []];
  let [seen, unlabelled, madeUp] = [0, 0, 0];
  for await (const chunk of input.chunks()) {
    const batch = recordsOf(chunk, input.layout);
    const [{ values: labels }] = target.read(batch);
    const kept = batch.rows.map((cells, row) => {
      if (synthetic >= 0 && isTrue(cells[synthetic])) return (madeUp++, false);
      if (Number.isNaN(labels[row])) return (unlabelled++, false);
      if (labels[row] === classes.length && !againstRest)
        throw unknownClass(cells[target.plans[0].position], batch.lines[row], classes);
      classOf.push(labels[row] % classes.length);
      lines.push(batch.lines[row]);
      tableRows.push(seen + row);
      return true;
    });
    features.read(batch).forEach(({ values }, column) => parts[column].push(values.filter((_, row) => kept[row])));
    seen += batch.rows.length;
    if (training.lines.length + seen > rowLimit(specs.length + 1)) throw tooManyRows(file, specs.length + 1);
  }
  if (classOf.length === 0)
    throw new InputError(`${file} has no row with a label in ${quote(summary.target)}. Choose a labelled file.`);

  const testFrom = training.lines.length;
  const rows = testFrom + classOf.length;
  const noted = (found: { name: string; cells: number }[], what: string) =>
    new Map(found.map(({ name, cells }) => [name, [`In the test file, ${counted(cells, 'cell')} had ${what}.`]]));
  const notes = new Map([
    ...noted(features.unseen(), 'a category not seen in training, treated as rare'),
    ...noted(features.strays(), 'no value of this kind, read as missing'),
  ]);
  const leftOut = [
    { rows: madeUp, reason: `In the test file. ${SYNTHETIC_REASON}` },
    { rows: unlabelled, reason: 'They have no label in the test file.' },
  ];
  return {
    ...training,
    columns: training.columns.map((column, index) => ({ ...column, values: joined(sharedFloats(rows), parts[index]) })),
    classOf: joined(sharedBytes(rows), [training.classOf, classOf]),
    lines: joined(new Int32Array(rows), [training.lines, lines]),
    tableRows: joined(new Int32Array(rows), [training.tableRows, tableRows]),
    groups: training.groups && joined(sharedFloats(rows).fill(NaN), [training.groups]),
    times: training.times && joined(sharedFloats(rows).fill(NaN), [training.times]),
    testFrom,
    summary: {
      ...summary,
      features: summary.features.map((feature) => ({
        ...feature,
        notes: [...feature.notes, ...(notes.get(feature.name) ?? [])],
      })),
      rowsLeftOut: [...summary.rowsLeftOut, ...leftOut.filter((entry) => entry.rows > 0)],
    },
  };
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
