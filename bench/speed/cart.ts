import { readFileSync } from 'node:fs';
import { DecisionTreeClassifier } from 'ml-cart';
import Papa from 'papaparse';
import { formatFigure } from '../../src/diagnostics/wording';
import type { Section } from '../support/command';
import { seconds, table, times } from '../support/markdown';
import { mean } from '../support/means';
import { evaluateSet, figure, resultOf } from '../support/ours';
import { tablePath } from '../support/tables';

function read(path: string): { rows: number[][]; labels: number[] } {
  const cells = Papa.parse<string[]>(readFileSync(path, 'utf8'), { skipEmptyLines: true }).data.slice(1);
  return {
    rows: cells.map((row) => row.slice(0, -2).map(Number)),
    labels: cells.map((row) => Number(row.at(-1) === 'positive')),
  };
}

function timeCart(trainPath: string, testPath: string): { seconds: number; balancedAccuracy: number } {
  const start = performance.now();
  const [train, test] = [read(trainPath), read(testPath)];
  const tree = new DecisionTreeClassifier();
  tree.train(train.rows, train.labels);
  const predicted = tree.predict(test.rows);
  const recall = (label: number): number =>
    mean(predicted.filter((_, row) => test.labels[row] === label).map((guess) => Number(guess === label)));
  return { seconds: (performance.now() - start) / 1000, balancedAccuracy: mean([recall(0), recall(1)]) };
}

/** One tree by ml-cart and one by our grower. ml-cart gives labels only, so both are scored on labels. */
export const cart: Section = (run) => {
  if (run.methods(['tree']).length === 0) return '';
  const rows = run.sets(['mammography']).map((set) => {
    const peer = timeCart(tablePath(run, set, 'train'), tablePath(run, set, 'test'));
    const ours = evaluateSet(run, set, 'holdout', { methods: ['tree'] });
    const scores = [peer.balancedAccuracy, figure(resultOf(ours.result, 'tree').fixedRule.metrics, 'balancedAccuracy')];
    return [
      set,
      seconds(peer.seconds),
      seconds(ours.seconds),
      times(peer.seconds / ours.seconds),
      ...scores.map(formatFigure),
    ];
  });
  return table(['Table', 'ml-cart s', 'Our s', 'Ratio', 'ml-cart balanced accuracy', 'Ours'], rows);
};
