/**
 * Where a step works on a sample to bound its time or memory, and no option says how large. Raising one costs only
 * those, so the benchmark raises them all to measure what they cost in accuracy.
 */
export const sampleLimits = {
  /** The common rows that EKR's k-means is fitted on, and those of them that silhouettes are measured on. */
  kMeansRows: 2000,
  silhouetteRows: 1000,
  /** The pairs of rows that ADASYN compares for one of EKR's clusters. */
  adasynPairs: 1e6,
  /** The common rows that CBU's k-means is fitted on. */
  cbuRows: 4000,
  /** The common rows that a model which is dear to apply scores for its threshold: so many, or this share if more. */
  scoredNegatives: 1500,
  scoredShare: 1 / 16,
  /** The coordinates that a neighbour search compares, a few seconds' work, and those that it holds. */
  neighbourWork: 4e9,
  neighbourCells: 1e7,
  /** An oversampled table is a copy. This is 64 MB. */
  oversampledCells: 8e6,
  /** So is a rotated one. */
  rotatedRows: 30_000,
  rotatedCells: 3e6,
  networkCells: 2e6,
  /** Enough held-out rows to fix a handful of weights. */
  blendRows: 20_000,
};
