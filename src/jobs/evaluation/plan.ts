import { InputError } from '../../diagnostics/errors';
import { countOf } from '../../diagnostics/wording';
import type { Classes } from '../../engine/dataset/labels';
import { meanOf, sum } from '../../engine/math/statistics';
import { classesOfSplit, type TrainTestSplit } from '../../engine/validation/splitters';
import type { Report } from '../../protocol/report/report';
import type { EvaluateOptions } from '../../protocol/run-options';
import { chooseScheme, type Rows } from './schemes';

const FEW_POSITIVES = 20;

/** The splits of a run, and what the report says about them. */
export interface Plan {
  readonly splits: readonly TrainTestSplit[];
  /** Whether each repeat deals the rows anew. If not, repeats differ only in the methods' own random choices. */
  readonly redealt: boolean;
  readonly validation: Report['validation'];
  readonly warnings: string[];
}

export function planSplits(rows: Rows, options: EvaluateOptions, seed: number): Plan {
  const { repeats = 1 } = options;
  const { splitsOf, redealt, warnings, notes, ...scheme } = chooseScheme(rows, options, seed);
  const dealt = Array.from({ length: repeats }, (_, repeat) => splitsOf(repeat))
    .flat()
    .map((split) => ({ split, ...classesOfSplit(split, rows) }));
  const usable = dealt.filter(({ train, test }) => train.filter((count) => count > 0).length > 1 && sum(test) > 0);
  if (usable.length === 0) {
    throw new InputError(
      `With ${scheme.description}, the training rows hold only one class or nothing is left to test on. Split the rows another way.`,
    );
  }
  if (usable.length < dealt.length) {
    warnings.push(`Skipped ${countOf(dealt.length - usable.length, 'split')} whose training rows hold only one class.`);
  }
  const splits = usable.map(({ train, test }) => ({
    trainRows: sum(train),
    testRows: sum(test),
    testPositives: test[rows.rareClass],
  }));
  const noSkill = meanOf(usable.map(({ test }) => guessingScore(test, rows)));
  return {
    splits: usable.map(({ split }) => split),
    redealt,
    validation: {
      scheme: scheme.name,
      description: scheme.description + (repeats > 1 ? `, repeated ${repeats} times` : ''),
      repeats,
      splits,
      noSkill: noSkill ?? splits[0].testPositives / splits[0].testRows,
      notes,
    },
    warnings: [...warnings, ...scarcity(splits, repeats, rows.labels[rows.rareClass])],
  };
}

/** The average precision of a constant score, averaged as a method's is. */
function guessingScore(test: number[], { classCount }: Classes): number | null {
  const shares = test.map((count) => (count > 0 && count < sum(test) ? count / sum(test) : null));
  return classCount > 2 ? meanOf(shares) : shares[1];
}

function scarcity(splits: Report['validation']['splits'], repeats: number, label: string): string[] {
  const tested = sum(splits.map(({ testPositives }) => testPositives)) / repeats;
  if (tested === 0) return [`No test row is “${label}”, so nothing shows how well that class is found.`];
  const warnings: string[] = [];
  const empty = splits.filter(({ testPositives }) => testPositives === 0).length;
  if (empty > 0) {
    warnings.push(
      `No test row is “${label}” in ${empty} of ${splits.length} splits. Figures that need one come from the others.`,
    );
  }
  if (tested < FEW_POSITIVES) {
    warnings.push(
      `These figures mean little: they rest on ${countOf(tested, 'row')} of class “${label}”, and one more catch or miss moves recall by ${Math.round(100 / Math.max(1, tested))} points.`,
    );
  }
  return warnings;
}
