import { join } from 'node:path';
import type { MetricId } from '../../src/engine/metrics/catalog';
import { rankedResults } from '../../src/protocol/report/headline';
import type { Run, Section } from '../support/command';
import { code, table } from '../support/markdown';
import { runOurs, TARGET, TWO_THREADS } from '../support/ours';
import { runPython } from '../support/python';
import { inScratchFolder } from '../support/scratch';
import { setsIn, tablePath } from '../support/tables';

const METHODS = ['auto', 'ekr', 'random-forest', 'logistic'];

/** How far each figure of each fold is from the one that scikit-learn gets from the scores file. */
function differences(run: Run, set: string): { metric: string; size: number }[] {
  return inScratchFolder((folder) => {
    const scores = join(folder, 'scores.csv');
    const options = { ...TARGET, ...TWO_THREADS, foldColumn: 'fold', methods: run.methods(METHODS), scores };
    const ranked = rankedResults(runOurs('evaluate', tablePath(run, set), options).result);
    const ids = ranked.map(({ id }) => id);
    const theirs: Record<string, Record<MetricId, number>[]> = JSON.parse(
      runPython('recompute.py', scores, ids[0], ...ids),
    );
    return ranked.flatMap(({ id, splits }) =>
      splits.flatMap(({ metrics }, fold) =>
        Object.entries(theirs[id][fold]).flatMap(([metric, value]) => {
          const ours = metrics[metric as MetricId];
          // Precision is undefined here where nothing was flagged, and 0 in scikit-learn.
          return ours === null ? [] : [{ metric, size: Math.abs(ours - value) }];
        }),
      ),
    );
  });
}

export const recomputed: Section = (run) => {
  const sets = setsIn(run, 'keel');
  if (sets.length === 0) return '';
  const all = sets.flatMap((set) => differences(run, set));
  const rows = [...new Set(all.map(({ metric }) => metric))].map((id) => {
    const sizes = all.filter(({ metric }) => metric === id).map(({ size }) => size);
    return [code(id), String(sets.length), String(sizes.length), Math.max(...sizes).toExponential(1)];
  });
  return table(['Metric', 'Sets', 'Figures compared', 'Largest difference'], rows);
};
