import type { Binned } from './binned';
import { binCountOf, type ColumnBins } from './bins';
import { reservePlaces, subtractCounts, takeCounts, type Histogram } from './histogram';
import type { Tally } from './tally';

/** Going back for a sibling's entries costs about as much as counting this many. */
const COST_OF_A_STEP = 8;

/** With the step at which it was made, and how many entries that node had. */
type Dated = Histogram & { step: number; entryCount: number };

/**
 * Each column's histogram, as a tree grows down a path from parent to child. With a rare class most splits peel a
 * few rows off a large node, so taking those out of an ancestor's histogram beats counting the rest again.
 */
export class Histograms {
  private readonly byColumn: Dated[];
  /** The ranges of entries that have left the path, as pairs of start and end. Nothing below overwrites them. */
  private readonly siblings: number[] = [];
  private firstStep = 0;
  private step = 0;

  constructor(
    private readonly tally: Tally,
    bins: readonly ColumnBins[],
  ) {
    let placeCount = 0;
    this.byColumn = bins.map((columnBins) => {
      const start = placeCount;
      // One spare place lets the missing bin be tried at either end.
      placeCount += binCountOf(columnBins) + 1;
      return { start, end: start, step: -1, entryCount: 0 };
    });
    reservePlaces(placeCount);
  }

  startPath(): void {
    this.firstStep = ++this.step;
  }

  /** Moves on to a child, whose sibling has the entries `start…end`. */
  descend(start: number, end: number): void {
    const place = 2 * (this.step++ - this.firstStep);
    this.siblings[place] = start;
    this.siblings[place + 1] = end;
  }

  /** For the path's last node, which has the entries `start…end`. */
  of({ codes, rowCount }: Binned, column: number, start: number, end: number): Histogram {
    const { tally, siblings, firstStep, step } = this;
    const histogram = this.byColumn[column];
    const offset = column * rowCount;
    const toTakeOut = histogram.entryCount - (end - start) + COST_OF_A_STEP * (step - histogram.step - 1);
    if (histogram.step >= firstStep && toTakeOut < end - start) {
      for (let i = histogram.step - firstStep; i < step - firstStep; i++) {
        tally.add(codes, offset, siblings[2 * i], siblings[2 * i + 1]);
      }
      subtractCounts(histogram);
    } else {
      tally.add(codes, offset, start, end);
      takeCounts(histogram);
    }
    histogram.step = step;
    histogram.entryCount = end - start;
    return histogram;
  }
}
