// Limited-memory BFGS with a backtracking line search (Liu and Nocedal, 1989).
import { addScaled, dot } from './linear-algebra';

/** How many past steps are kept to approximate the Hessian. */
const MEMORY = 20;
const MAX_STEPS = 200;
/** The search ends when the decrease expected from a full step is less than this share of the loss. */
const TOLERANCE = 1e-5;
/** Armijo's condition: a step must achieve this share of its expected decrease. */
const SUFFICIENT_DECREASE = 1e-4;
const SHORTEST_STEP = 1e-10;

/** Returns the value at `at` and writes the gradient there. */
type LossFunction = (at: Float64Array, gradient: Float64Array) => number;

interface PastStep {
  readonly move: Float64Array;
  readonly gradientChange: Float64Array;
  readonly curvature: number;
}

/**
 * The minimum of a smooth, convex, positive function, by limited-memory BFGS.
 * @param scales Roughly the inverse of each coordinate's curvature, which saves steps where they differ widely.
 */
export function minimise(loss: LossFunction, start: Float64Array, scales: Float64Array): Float64Array {
  const history: PastStep[] = [];
  let at = start;
  let gradient = new Float64Array(at.length);
  let value = loss(at, gradient);
  for (let steps = 0; steps < MAX_STEPS; steps++) {
    const direction = newtonStep(gradient, history, scales);
    const expectedDecrease = dot(direction, gradient);
    if (!(expectedDecrease > TOLERANCE * value)) break;

    const nextGradient = new Float64Array(at.length);
    let next: Float64Array;
    let nextValue: number;
    let length = 2;
    do {
      length /= 2;
      if (length < SHORTEST_STEP) return at;
      next = addScaled(at.slice(), -length, direction);
      nextValue = loss(next, nextGradient);
    } while (!(nextValue <= value - SUFFICIENT_DECREASE * length * expectedDecrease));

    const move = addScaled(next.slice(), -1, at);
    const gradientChange = addScaled(nextGradient.slice(), -1, gradient);
    const curvature = dot(move, gradientChange);
    if (curvature > 0 && history.push({ move, gradientChange, curvature }) > MEMORY) history.shift();
    [at, gradient, value] = [next, nextGradient, nextValue];
  }
  return at;
}

/** The gradient times the inverse Hessian that the history implies: Nocedal's two-loop recursion. */
function newtonStep(gradient: Float64Array, history: readonly PastStep[], scales: Float64Array): Float64Array {
  const step = gradient.slice();
  const alphas = history.map(() => 0);
  for (let h = history.length - 1; h >= 0; h--) {
    alphas[h] = dot(history[h].move, step) / history[h].curvature;
    addScaled(step, -alphas[h], history[h].gradientChange);
  }
  const last = history.at(-1);
  const size = last ? last.curvature / last.gradientChange.reduce((sum, y, i) => sum + y * y * scales[i], 0) : 1;
  for (let i = 0; i < step.length; i++) step[i] *= size * scales[i];
  history.forEach(({ move, gradientChange, curvature }, h) => {
    addScaled(step, alphas[h] - dot(gradientChange, step) / curvature, move);
  });
  return step;
}
