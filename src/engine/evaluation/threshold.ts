import { bestPoint } from './best-point';
import { probabilityOf, type Calibration } from './calibration';
import { curveTotals, type Curve } from './curve';
import type { Objective } from './objective';

/** The probability at which to flag a row, from the curve of the held-out scores. */
export function chooseThreshold(curve: Curve, calibration: Calibration, objective: Objective): number {
  const { positives, negatives } = curveTotals(curve);
  if (positives === 0 || negatives === 0) return probabilityOf(calibration, 0.5);
  const point = bestPoint(curve, objective);
  if (point < 0) return 1;
  return probabilityOf(calibration, (curve.thresholds[point] + (curve.thresholds[point + 1] ?? 0)) / 2);
}
