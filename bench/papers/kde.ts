import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatFigure } from '../../src/diagnostics/wording';
import { Random } from '../../src/engine/math/random';
import { AS_IN_THE_KDE_PAPER } from '../../src/engine/methods/kde-ensemble';
import type { BinaryResult } from '../../src/protocol/report/result';
import type { EvaluateOptions } from '../../src/protocol/run-options';
import type { Section } from '../support/command';
import { code, table } from '../support/markdown';
import { mean } from '../support/means';
import { once } from '../support/once';
import { evaluateFile, figure, resultOf } from '../support/ours';
import { scoreTable, type ScoreColumn } from '../support/score-table';
import { inScratchFolder } from '../support/scratch';
import { setsIn } from '../support/tables';

const METHODS = ['kde-ensemble', 'tree', 'random-forest'];
const SHORT_NAMES: Record<string, string> = { 'kde-ensemble': 'KDE', tree: 'tree', 'random-forest': 'forest' };
const REPEATS = 5;
const protocolFor = (methods: string[]): EvaluateOptions => ({
  holdout: 0.25,
  repeats: REPEATS,
  methods,
  set: methods.includes('kde-ensemble') ? { 'kde-ensemble': AS_IN_THE_KDE_PAPER } : {},
});
/** The paper gives one draw of each synthetic set. Many show how far one can stray. */
const DRAWS = 20;

/** The paper's Tables 1 and 2, in the order of METHODS. */
const SYNTHETIC: Record<string, { centre: number[]; auc: number[]; f1: number[] }> = {
  'synthetic-1': { centre: [0.5, 0.5], auc: [0.585, 0.485, 0.495], f1: [0.202, 0.04, 0] },
  'synthetic-2': { centre: [1.5, 1.5, 1.5], auc: [0.833, 0.696, 0.808], f1: [0.51, 0.472, 0.615] },
};

/** The paper's Tables 3 and 5, in the same order. */
const PAPER_SECONDS: Record<string, number[]> = {
  'synthetic-1': [0.3062, 0.0048, 0.6764],
  'synthetic-2': [0.1265, 0.0041, 0.5208],
  satimage: [3.9242, 0.0978, 2.5724],
  abalone: [0.384, 0.0457, 1.5662],
  yeast_ml8: [5.889, 0.5114, 2.5942],
  wine_quality: [0.6219, 0.032, 0.7085],
  mammography: [0.5519, 0.0266, 0.7862],
};

const hardAuc = ({ fixedRule }: BinaryResult): number => figure(fixedRule.metrics, 'balancedAccuracy');
const hardF1 = ({ fixedRule }: BinaryResult): number => figure(fixedRule.metrics, 'f1');
const rocAuc = ({ metrics }: BinaryResult): number => figure(metrics, 'rocAuc');

/** 1,000 standard normal points around the origin and 100 around the set's centre. */
function withDraw<Result>(set: string, draw: number, use: (path: string) => Result): Result {
  const { centre } = SYNTHETIC[set];
  const random = new Random(draw, set);
  const rows = Array.from({ length: 1100 }, (_, row) =>
    row % 11 === 0
      ? [...centre.map((at) => at + random.normal()), 'positive']
      : [...centre.map(() => random.normal()), 'negative'],
  );
  return inScratchFolder((folder) => {
    const path = join(folder, `${set}.csv`);
    writeFileSync(path, [[...centre.map((_, axis) => `x${axis + 1}`), 'class'], ...rows].join('\n'));
    return use(path);
  });
}

const alone = once((run, set: string, method: string) => {
  const evaluate = (path: string) => evaluateFile(path, protocolFor([method]));
  return set in SYNTHETIC ? withDraw(set, 0, evaluate) : evaluate(join(run.data, 'uci', `${set}.csv`));
});

const meanAndRange = (values: number[]): string =>
  `${formatFigure(mean(values))} (${formatFigure(Math.min(...values))}–${formatFigure(Math.max(...values))})`;

export const kdeSynthetic: Section = (run) => {
  const methods = run.methods(METHODS);
  if (methods.length === 0) return '';
  const rows = run.sets(Object.keys(SYNTHETIC)).flatMap((set) => {
    const reports = Array.from({ length: DRAWS }, (_, draw) =>
      withDraw(set, draw, (path) => evaluateFile(path, protocolFor(methods)).result),
    );
    return methods.map((id) => {
      const results = reports.map((report) => resultOf(report, id));
      const [auc, f1] = [SYNTHETIC[set].auc, SYNTHETIC[set].f1].map((figures) =>
        formatFigure(figures[METHODS.indexOf(id)]),
      );
      return [
        set,
        code(id),
        auc,
        meanAndRange(results.map(hardAuc)),
        f1,
        meanAndRange(results.map(hardF1)),
        formatFigure(mean(results.map(rocAuc))),
      ];
    });
  });
  return table(['Set', 'Method', 'Paper AUC', 'Our AUC of hard labels', 'Paper F1', 'Our F1', 'Our ROC AUC'], rows, 2);
};

export const kdeReal: Section = (run) =>
  scoreTable(
    setsIn(run, 'uci'),
    Object.entries({ 'Hard AUC': hardAuc, F1: hardF1, 'ROC AUC': rocAuc }).flatMap(([title, score]) =>
      run
        .methods(METHODS)
        .map((id): ScoreColumn => [
          `${title}, ${SHORT_NAMES[id]}`,
          (set) => score(resultOf(alone(run, set, id).result, id)),
        ]),
    ),
  );

export const kdeTimes: Section = (run) => {
  const methods = run.methods(METHODS);
  if (methods.length === 0) return '';
  const rows = run
    .sets(Object.keys(PAPER_SECONDS))
    .map((set) => [
      set,
      ...methods
        .flatMap((id) => [PAPER_SECONDS[set][METHODS.indexOf(id)], alone(run, set, id).seconds / REPEATS])
        .map(formatFigure),
    ]);
  return table(['Set', ...methods.flatMap((id) => [`${code(id)}, paper`, 'Ours'])], rows);
};
