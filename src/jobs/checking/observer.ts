// The sink through which `check` watches `predict`. It keeps counts, and a few bytes for each row that has a label.
import { InputError, note, type Diagnostic } from '../../diagnostics/diagnostic';
import { addTallies, tallyCells, type Tally } from '../../engine/dataset/profile';
import { lastWhere } from '../../engine/math/sorting';
import { sum } from '../../engine/math/statistics';
import type { Scored } from '../../engine/metrics/performance';
import { RELIABILITY_EDGES } from '../../engine/metrics/score';
import type { SavedModel } from '../../io/model/model-file';
import type { OutputParts, OutputRows, TableSink } from '../../io/table-sink';
import { batchOfRows, findColumn, type Batch, type TableSource } from '../../io/table-source';
import { labelReader } from '../../io/table/label-reader';
import { scanBySpecs, SpecReader, type ColumnPlan } from '../../io/table/spec-reader';

/** The columns are charted from about this many evenly spaced rows, because parsing all again would double the time. */
const ROWS_CHARTED = 5000;
/** No date is further than this from 1970, in milliseconds. */
const LATEST_DATE = 8.64e15;

type ReadColumn = (batch: Batch) => Float64Array;

export class Observer implements TableSink {
  /** The rows in each band of probability. */
  readonly bands = [0, ...RELIABILITY_EDGES].map(() => 0);
  readonly tallies = new Map<string, Tally>();
  private readonly plans: readonly ColumnPlan[];
  private readonly labelsOf?: ReadColumn;
  private timesOf?: ReadColumn;
  private readonly kept: Record<'probabilities' | 'labels' | 'times', Float64Array[]> = {
    probabilities: [],
    labels: [],
    times: [],
  };
  private readonly notes: Diagnostic[] = [];
  private rowsSeen = 0;

  constructor(
    { columns, target, classes: counted, time }: SavedModel,
    readonly source: TableSource,
  ) {
    this.plans = new SpecReader(columns, source).plans.filter(({ spec }) => spec.profile);
    const classes = counted.map(({ label }) => label);
    if (classes.length > 2 || findColumn(source, target) < 0) return;
    this.labelsOf = labelReader(source, { name: target, classes, againstRest: classes[0] === `not ${classes[1]}` });
    if (!time || findColumn(source, time.column.name) < 0) return;
    const reader = new SpecReader([time.column], source);
    const inMilliseconds = (value: number, unit: number): number =>
      Math.abs(value * unit) < LATEST_DATE ? value * unit : NaN;
    this.timesOf = (batch) =>
      reader.read(batch)[0].values.map((value) => (time.unit ? inMilliseconds(value, time.unit) : value));
  }

  async write(parts: OutputParts): Promise<Diagnostic[]> {
    for await (const { batch, added } of parts as AsyncIterable<OutputRows>) {
      const probabilities = added[0] as Float64Array;
      for (const probability of probabilities)
        this.bands[1 + lastWhere(RELIABILITY_EDGES.length, (edge) => RELIABILITY_EDGES[edge] <= probability)]++;
      this.tally(batch);
      if (this.labelsOf) this.keepLabelled(batch, probabilities, this.labelsOf(batch));
    }
    return this.notes;
  }

  /** The rows that have a label, with their times if the model knows of a time column and it could be read. */
  labelled(): Scored & { times?: Float64Array } {
    const { probabilities, labels, times } = this.kept;
    return {
      probabilities: joined(probabilities),
      labels: new Uint8Array(joined(labels)),
      times: this.timesOf && joined(times),
    };
  }

  private tally(batch: Batch): void {
    const [first, count] = [this.rowsSeen, batch.lines.length];
    this.rowsSeen += count;
    // The share is spread by the golden ratio, since a fixed step could keep time with a pattern in the rows.
    const share = ROWS_CHARTED / Math.max(this.source.expectedRows, this.rowsSeen);
    const positions = [...batch.lines.keys()].filter((row) => ((first + row) * 0.618033988749895) % 1 < share);
    if (positions.length === 0 || this.plans.length === 0) return;
    const lines = positions.map((row) => batch.lines[row]);
    const sample = positions.length === count ? batch : batchOfRows(batch.rows(positions), lines);
    scanBySpecs(sample, this.plans).columns.forEach(({ name, values }, index) => {
      const tally = tallyCells(this.plans[index].spec.profile!, values, Infinity);
      this.tallies.set(name, addTallies(this.tallies.get(name), tally));
    });
  }

  private keepLabelled(batch: Batch, probabilities: Float64Array, labels: Float64Array): void {
    const labelled = (values: Float64Array) => values.filter((_, row) => !Number.isNaN(labels[row]));
    this.kept.probabilities.push(labelled(probabilities));
    this.kept.labels.push(labelled(labels));
    try {
      if (this.timesOf) this.kept.times.push(labelled(this.timesOf(batch)));
    } catch (error) {
      // The model may not need its time column, so one that cannot be read only costs the periods.
      if (!(error instanceof InputError)) throw error;
      this.timesOf = undefined;
      this.notes.push(note('check-no-periods', { cause: error.diagnostic }));
    }
  }
}

function joined(parts: readonly Float64Array[]): Float64Array {
  const whole = new Float64Array(sum(parts.map(({ length }) => length)));
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return whole;
}
