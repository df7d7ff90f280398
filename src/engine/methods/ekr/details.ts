// What the report shows and discloses about one EKR fit.
import { sampleLimits } from '../../budget';
import type { ClassCounts } from '../../dataset/dataset';
import { withCommas } from '../../dataset/names';
import type { FitDetails } from '../../validation/estimator';
import type { MajorityClusters } from './majority';
import { adasynShare } from './subsets';

export function ekrDetails({ sweep, clusters }: MajorityClusters, { positives, negatives }: ClassCounts): FitDetails {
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
      resampledTo: positives,
      action: size > positives ? 'cut' : size < positives ? 'grown' : 'kept',
    })),
  };
}

export function ekrNotes({ clusters }: MajorityClusters, counts: ClassCounts, minK: number): string[] {
  const { positives, negatives } = counts;
  const sampleOf = (rows: number): string => `a sample of ${withCommas(rows)} majority rows`;
  const notes: string[] = [];
  if (clusters.length < minK) {
    notes.push(`The majority class has too few different rows for ${minK} clusters, so fewer were used.`);
  }
  if (negatives > sampleLimits.kMeansRows) {
    notes.push(`k-means was fitted on ${sampleOf(sampleLimits.kMeansRows)}; the rest joined their nearest centre.`);
  }
  if (negatives > sampleLimits.silhouetteRows) {
    notes.push(`Silhouettes were measured on ${sampleOf(sampleLimits.silhouetteRows)} that covers every cluster.`);
  }
  if (clusters.some(({ rows }) => rows.length < positives && adasynShare(rows.length, positives) < 1)) {
    notes.push('ADASYN grew the small clusters from a sample of their rows, to bound the time.');
  }
  return notes;
}
