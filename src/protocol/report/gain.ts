// What acting on the top of a method's list would have gained, at any capacity and stakes.
import { gainOf, type GainPoint, type Stakes } from '../../engine/metrics/gain';
import type { Interval } from '../../engine/metrics/intervals';
import type { EvaluateOptions } from '../run-options';

export const ACTING = ['top', 'perDay', 'valueColumn', 'actionCost', 'successRate'] as const;
/** The options that change no score, and so can be chosen after a run. */
export const CHOSEN_LATER = [...ACTING, 'by'] as const;
export type LaterOptions = Pick<EvaluateOptions, (typeof CHOSEN_LATER)[number]>;

/** The first option given that asks for a back-test, if there is one. */
export const actingOptionIn = (options: EvaluateOptions): string | undefined =>
  ACTING.find((name) => options[name] !== undefined);

export interface BackTest {
  readonly rows: number;
  readonly perDay?: number;
  readonly positives: number;
  readonly gain: number;
  readonly interval: Interval;
  /** The gain from acting on as many rows picked at random, and on every row. */
  readonly atRandom: number;
  readonly onAll: number;
}

export function backTest(curve: readonly GainPoint[], point: number, stakes: Stakes): BackTest {
  const { rows, perDay, positives, value, interval } = curve[point];
  const whole = curve.at(-1)!;
  const onAll = gainOf(whole.value, whole.rows, stakes);
  return {
    rows,
    perDay,
    positives,
    gain: gainOf(value, rows, stakes),
    interval: [gainOf(interval[0], rows, stakes), gainOf(interval[1], rows, stakes)],
    atRandom: (onAll * rows) / whole.rows,
    onAll,
  };
}

export const capacityOf = ({ rows, perDay }: GainPoint): number => perDay ?? rows;

/** The point for the run's capacity. Without one, it is a tenth of the rows: picking the best would flatter its gain. */
export function capacityPoint(curve: readonly GainPoint[], { top }: EvaluateOptions): number {
  const wanted = top ?? capacityOf(curve.at(-1)!) / 10;
  return Math.max(
    0,
    curve.findLastIndex((point) => capacityOf(point) <= wanted),
  );
}
