// What a method or sampler must disclose about a fit. Most say that it worked on a sample.
import type { Params } from '../params';
import { formatCount } from '../wording';

const LEARNERS = { svm: 'SVM', knn: 'k-NN', logistic: 'logistic regression' };
type Learner = keyof typeof LEARNERS;

export const methodMessages = {
  'bag-capped': ({ rows }: Params<'rows'>): string =>
    `Each member drew ${formatCount(rows)} of the common rows, not all (option maxRows).`,
  'boosting-capped': ({ rows }: Params<'rows'>): string =>
    `Boosting learned from ${formatCount(rows)} of the common rows, weighted to stand for all.`,
  'boosting-restarted': (): string =>
    'Some rounds found no tree better than chance, so boosting restarted its row weights.',
  'learner-capped': ({ rows, learner, rare }: Params<'rows'> & { learner: Learner; rare: number }): string =>
    `Each ${LEARNERS[learner]} model learned from a sample of ${formatCount(rows)} rows: ${formatCount(rare)} rare and ${formatCount(rows - rare)} common.`,
  'network-capped': ({ rows }: Params<'rows'>): string =>
    `Each neural network learned from a sample of ${formatCount(rows)} rows.`,
  'rotation-capped': ({ rows }: Params<'rows'>): string =>
    `The members on rotated columns learned from a sample of ${formatCount(rows)} rows.`,
  'oversampling-capped': ({ rows }: Params<'rows'>): string =>
    `To bound memory, the larger class was cut to a random ${formatCount(rows)} rows before balancing.`,
  'neighbours-capped': ({ rows }: Params<'rows'>): string =>
    `Neighbours were sought among a random sample of ${formatCount(rows)} rows, to bound the time.`,
  'bandwidth-capped': ({ rows }: Params<'rows'>): string =>
    `The bandwidth was cross-validated on a sample of ${rows} rare rows.`,
  'importance-capped': ({ rows }: Params<'rows'>): string =>
    `Column importance is measured on samples of ${formatCount(rows)} test rows.`,
  'cbu-k-capped': ({ limit }: Params<'limit'>): string =>
    `k was capped at ${limit}, so a cluster can give several of the rows nearest its centre.`,
  'cbu-k-means-capped': ({ rows }: Params<'rows'>): string =>
    `k-means was fitted on a sample of ${formatCount(rows)} majority rows.`,
  'ekr-fewer-clusters': ({ min }: Params<'min'>): string =>
    `The majority class has too few different rows for ${min} clusters, so fewer were used.`,
  'ekr-k-means-capped': ({ rows }: Params<'rows'>): string =>
    `k-means was fitted on a sample of ${formatCount(rows)} majority rows; the rest joined their nearest centre.`,
  'ekr-silhouettes-capped': ({ rows }: Params<'rows'>): string =>
    `Silhouettes were measured on a sample of ${formatCount(rows)} majority rows that covers every cluster.`,
  'ekr-clusters-capped': ({ rows }: Params<'rows'>): string =>
    `A cluster of more than ${formatCount(rows)} rows was sampled before it was cut to those nearest its centre.`,
  'ekr-adasyn-capped': (): string => 'ADASYN grew the small clusters from a sample of their rows, to bound the time.',
};
