// The voting rules that combine EKR's members.
export const voteRules = ['soft', 'majority', 'unanimous'] as const;
export type VoteRule = (typeof voteRules)[number];

/**
 * Combines members that each learned the positive class against one cluster of the negative class.
 *
 * A member's odds against a row are the ratio of its cluster's density to the positive class's. The negative class is a
 * mixture of its clusters, so the soft vote averages those odds by cluster size, which makes it the weighted harmonic
 * mean of the scores. A hard vote takes the score of the member that casts the deciding vote, so it reaches one half
 * exactly when the vote passes.
 */
export function countVotes(
  rule: VoteRule,
  members: readonly Float64Array[],
  clusterSizes: readonly number[],
): Float64Array {
  const scores = new Float64Array(members[0].length);
  if (rule === 'soft') {
    const total = clusterSizes.reduce((sum, size) => sum + size);
    members.forEach((member, m) => {
      for (let i = 0; i < scores.length; i++) scores[i] += clusterSizes[m] / member[i];
    });
    for (let i = 0; i < scores.length; i++) scores[i] = Math.min(1, total / scores[i]);
    return scores;
  }
  const deciding = dissentAllowed(rule, members.length);
  const ballots = new Float64Array(members.length);
  for (let i = 0; i < scores.length; i++) {
    for (let m = 0; m < members.length; m++) ballots[m] = members[m][i];
    scores[i] = ballots.sort()[deciding];
  }
  return scores;
}

export const dissentAllowed = (rule: VoteRule, members: number): number =>
  rule === 'unanimous' ? 0 : (members - 1) >> 1;
