// What the report shows and discloses about one EKR fit.
import { note, type Diagnostic } from '../../../diagnostics/diagnostic';
import type { ClassCounts } from '../../dataset/dataset';
import type { Budget } from '../../executor';
import type { FitDetails } from '../../validation/estimator';
import type { MajorityClusters } from './majority';
import { adasynShare, candidateCount } from './subsets';

export function ekrDetails(
  { sweep, clusters }: MajorityClusters,
  { positives, negatives }: ClassCounts,
  whole: boolean,
): FitDetails {
  const sizes = clusters.map(({ rows }) => rows.length);
  return {
    kind: 'ekr',
    chosenK: clusters.length,
    sweep: sweep.candidates.map((candidate) => ({
      k: candidate.centres.count,
      silhouette: candidate.silhouette,
      // Only the chosen k has had every row assigned. The others' sizes are scaled up from the sample.
      profiles: candidate.profiles.map(({ share, silhouettes }, c) => ({
        size: candidate === sweep.chosen ? sizes[c] : Math.round(share * negatives),
        silhouettes,
      })),
    })),
    clusters: sizes.map((size) => ({
      size,
      resampledTo: whole ? size : positives,
      action: whole || size === positives ? 'kept' : size > positives ? 'cut' : 'grown',
    })),
  };
}

export function ekrNotes(
  { clusters }: MajorityClusters,
  { positives, negatives }: ClassCounts,
  minK: number,
  budget: Budget,
  whole: boolean,
): Diagnostic[] {
  const grewFromSample = clusters.some(
    ({ rows }) => rows.length < positives && adasynShare(rows.length, positives, budget) < 1,
  );
  const cutFromSample = clusters.some(({ rows }) => candidateCount(rows.length, positives, budget) < rows.length);
  return [
    clusters.length < minK && note('ekr-fewer-clusters', { min: minK }),
    negatives > budget.kMeansRows && note('ekr-k-means-capped', { rows: budget.kMeansRows }),
    negatives > budget.silhouetteRows && note('ekr-silhouettes-capped', { rows: budget.silhouetteRows }),
    !whole && cutFromSample && note('ekr-clusters-capped', { rows: budget.clusterRows }),
    !whole && grewFromSample && note('ekr-adasyn-capped'),
  ].filter((found) => found !== false);
}
