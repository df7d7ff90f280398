import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { formatFigure } from '../../src/diagnostics/wording';
import type { Settings } from '../../src/engine/hyperparameters';
import { metricCatalog } from '../../src/engine/metrics/catalog';
import type { Run, Section } from '../support/command';
import { code, paragraphs, table } from '../support/markdown';
import { mean } from '../support/means';
import { once } from '../support/once';
import { evaluateFile, figure, resultOf, scoreOf } from '../support/ours';
import { scoreTable } from '../support/score-table';

const LEARNERS = ['ekr', 'ekr-svm', 'ekr-nb', 'ekr-knn'];
const METRICS = ['accuracy', 'macroF1', 'gMean', 'rocAuc'] as const;
const BASELINE_AUC: Record<string, number> = {
  'under-bagging': 0.8763,
  'rus-boost': 0.8799,
  'smote-bagging': 0.8807,
  cbu: 0.8672,
};
const BASELINE_SETTINGS: Record<string, Settings> = {
  'under-bagging': { members: 4 },
  'rus-boost': { members: 4 },
  'smote-bagging': { members: 4, criterion: 'gain-ratio' },
  cbu: {},
};
const PROTOCOL = { folds: 5, repeats: 10 };

/** The paper's Tables 1 and 3, one row for each set. */
const published = Papa.parse<Record<string, string>>(readFileSync(join(__dirname, 'ekr-tables.csv'), 'utf8'), {
  header: true,
  skipEmptyLines: true,
}).data;

const paperFigure = (set: string, column: string): number => Number(published.find((row) => row.set === set)?.[column]);
const setsOf = (run: Run): string[] => run.sets(published.map((row) => row.set));
const pathOf = (run: Run, set: string): string => join(run.data, 'keel', `${set}.csv`);

/** As in the paper, 50 sweeps on each of five folds choose one k for a set, apart from the scoring. */
const votedK = once((run, set: string) => {
  const { result } = evaluateFile(pathOf(run, set), { methods: ['ekr'], set: { ekr: { kVotes: 50 } } });
  const byFold = resultOf(result, 'ekr').chosenK ?? [];
  const wins = (k: number): number => byFold.filter((chosen) => chosen === k).length;
  return { byFold, k: byFold.toSorted((a, b) => wins(b) - wins(a) || a - b)[0] };
});

const learnerReport = once((run, set: string, source: 'paper' | 'voted') => {
  const k = source === 'paper' ? paperFigure(set, 'k') : votedK(run, set).k;
  const methods = run.methods(source === 'paper' ? ['ekr'] : LEARNERS);
  const settings = Object.fromEntries(methods.map((id) => [id, { k }]));
  return evaluateFile(pathOf(run, set), { ...PROTOCOL, methods, set: settings }).result;
});

export const ekrK: Section = (run) => {
  if (run.methods(['ekr']).length === 0) return '';
  const voted = setsOf(run).map((set) => ({ set, paper: paperFigure(set, 'k'), ...votedK(run, set) }));
  const rows = voted.map(({ set, paper, k, byFold }) => [set, paper, k, byFold.join(' ')]);
  const same = voted.filter(({ paper, k }) => paper === k).length;
  return rows.length === 0
    ? ''
    : paragraphs(table(['Set', 'Paper', 'Ours', 'By fold'], rows), `The same k on ${same} of ${rows.length} sets.`);
};

export const ekrLearners: Section = (run) => {
  const sets = setsOf(run);
  if (sets.length === 0) return '';
  const rows = run.methods(LEARNERS).flatMap((id) => {
    const row = (source: string, score: (set: string, metric: (typeof METRICS)[number]) => number): string[] => [
      code(id),
      source,
      ...METRICS.map((metric) => formatFigure(mean(sets.map((set) => score(set, metric))))),
    ];
    const ours = (set: string) => resultOf(learnerReport(run, set, 'voted'), id);
    return [
      row('paper', (set, metric) => paperFigure(set, `${id} ${metric}`)),
      row('ours', (set, metric) => figure(ours(set).metrics, metric)),
      row('ours, threshold 0.5', (set, metric) => figure(ours(set).fixedRule.metrics, metric)),
      ...(id === 'ekr'
        ? [row("ours, the paper's k", (set, metric) => scoreOf(learnerReport(run, set, 'paper'), id, metric))]
        : []),
    ];
  });
  return table(['Method', 'Source', ...METRICS.map((metric) => metricCatalog[metric].name)], rows, 2);
};

export const ekrSets: Section = (run) => {
  const pair = (id: string, metric: 'gMean' | 'rocAuc') =>
    [
      [`${code(id)} ${metricCatalog[metric].name}, paper`, (set: string) => paperFigure(set, `${id} ${metric}`)],
      ['Ours', (set: string) => scoreOf(learnerReport(run, set, 'voted'), id, metric)],
    ] as const;
  const columns = run
    .methods(LEARNERS)
    .flatMap((id) => [...(id === 'ekr' ? pair(id, 'gMean') : []), ...pair(id, 'rocAuc')]);
  return scoreTable(setsOf(run), columns);
};

export const ekrBaselines: Section = (run) => {
  const methods = run.methods(Object.keys(BASELINE_AUC));
  if (methods.length === 0 || setsOf(run).length === 0) return '';
  const settings = Object.fromEntries(methods.map((id) => [id, BASELINE_SETTINGS[id]]));
  const reports = setsOf(run).map(
    (set) => evaluateFile(pathOf(run, set), { ...PROTOCOL, methods, set: settings }).result,
  );
  const rows = methods.map((id) => {
    const results = reports.map((report) => resultOf(report, id));
    const auc = mean(results.map(({ metrics }) => figure(metrics, 'rocAuc')));
    const hard = mean(results.map(({ fixedRule }) => figure(fixedRule.metrics, 'balancedAccuracy')));
    return [code(id), ...[BASELINE_AUC[id], auc, hard].map(formatFigure)];
  });
  return table(['Method', 'Paper AUC', 'Our ROC AUC', 'Our AUC of hard labels'], rows);
};
