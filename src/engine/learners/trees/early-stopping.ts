// Cross-fitted early stopping. The round that suits some rows best flatters their scores, so the validation rows come
// in parts, and each part's round is chosen by the others.
import { sum } from '../../math/statistics';

/** A part's round is settled when the loss has not improved for this many rounds. */
const PATIENCE = 10;
/** An improvement counts only if it exceeds this share of the first round's loss. */
const MIN_IMPROVEMENT = 0.001;

export class EarlyStopping {
  /** For each part, the best round so far on the other parts' rows. */
  readonly stops: number[] = [];
  private readonly bestLosses: number[] = [];
  private tolerances: number[] = [];
  private round = 0;

  /**
   * @param losses Each part's loss after one more round.
   * @returns Whether every part's round is settled.
   */
  record(losses: readonly number[]): boolean {
    const round = ++this.round;
    const ofOthers = losses.map((_, part) => sum(losses.filter((_, other) => other !== part)));
    if (round === 1) this.tolerances = ofOthers.map((loss) => loss * MIN_IMPROVEMENT);
    ofOthers.forEach((loss, part) => {
      // A settled part stays so, because whether boosting goes on depends on its own rows too.
      const improves = round <= this.stops[part] + PATIENCE && loss < this.bestLosses[part] - this.tolerances[part];
      if (round > 1 && !improves) return;
      this.stops[part] = round;
      this.bestLosses[part] = loss;
    });
    return round >= Math.max(...this.stops) + PATIENCE;
  }
}
