import { sharedFloats } from './shared-memory';

/** Rows as coordinates. Row-major: coordinate `d` of point `i` is at `i * width + d`. */
export interface Points {
  readonly count: number;
  readonly width: number;
  readonly values: Float64Array;
}

/** The points at each of `positions`. */
export function pickPoints({ width, values }: Points, positions: Int32Array): Points {
  const picked = new Float64Array(positions.length * width);
  for (let i = 0; i < positions.length; i++) {
    const from = positions[i] * width;
    for (let d = 0; d < width; d++) picked[i * width + d] = values[from + d];
  }
  return { count: positions.length, width, values: picked };
}

export function inSharedMemory(points: Points): Points {
  const values = sharedFloats(points.values.length);
  values.set(points.values);
  return { ...points, values };
}
