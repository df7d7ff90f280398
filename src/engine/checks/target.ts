// Guessing which column is the target.
import { InputError, note } from '../../diagnostics/diagnostic';
import { classesOf, MAX_CLASSES, type ClassCount } from '../dataset/labels';
import { wordsOf } from '../dataset/names';
import type { Table, TableColumn } from '../dataset/table';

const TARGET_NAMES =
  /^(?:(?:class|target|true|binary) )?(?:class|classes|target|label|labels|y|outcome|klasse|clase|classe)$/;
const EVENT_WORDS = new Set(
  `churn churned fraud fraudulent failure fault faulty defect defects defective attrition exited anomaly outlier spam
   survived died death deceased diagnosis stroke bankrupt bankruptcy readmitted converted response responded result
   target label outcome`.split(/\s+/),
);
/** These words name a feature as often as a target. */
const WEAK_WORDS = new Set(
  'default defaulted status disease cancer diabetes claim cancelled canceled failed'.split(' '),
);
/** These words mark a feature even beside an event word, as in `previous_fraud`. */
const PAST_WORDS = new Set('previous prior past history last num count predicted'.split(' '));
/** The score for being the last column. A name that clearly marks a target scores more. */
const LIKELY = 2;

/**
 * Every column with 2 to 20 classes, the likeliest target first. A likely target is listed even with one class, because
 * a sample of the table may have missed its rare class.
 */
export function targetCandidates(columns: readonly TableColumn[]): { name: string; classes: ClassCount[] }[] {
  return rank(columns)
    .filter(({ classes = [], score }) => classes.length >= (score >= LIKELY ? 1 : 2))
    .map(({ column, classes = [] }) => ({
      name: column.name,
      classes: classes.map(({ label, rows }) => ({ label, rows })),
    }));
}

/**
 * Picks the column that is named like a target or comes last. A clearly named column is picked even if it is unusable,
 * so that the user gets an error about it instead of results for some other column.
 */
export function guessTarget(columns: readonly TableColumn[], { source }: Table): TableColumn {
  const ranked = rank(columns);
  const [best] = ranked;
  if (!best) throw new InputError('no-target-left', { file: source.name });
  const candidates = ranked.filter(({ classes = [] }) => classes.length >= 2).map(({ column }) => column);
  if (best.column === candidates[0] || best.score > LIKELY || candidates.length === 0) return best.column;
  if (candidates.length === 1 && candidates[0] === columns[0] && !best.classes) return candidates[0];
  const cause = best.classes
    ? note('has-one-class')
    : note('has-many-values', { limit: MAX_CLASSES, continuous: best.column.format.type !== 'text' });
  throw new InputError('target-unclear', {
    column: best.column.name,
    cause,
    columns: candidates.map(({ name }) => name),
  });
}

function rank(columns: readonly TableColumn[]) {
  const last = columns.findLast(({ values }) => values.some((value) => !Number.isNaN(value)));
  return columns
    .map((column) => {
      const classes = column.format.type === 'date' ? undefined : classesOf(column);
      const binary = classes !== undefined && classes.length <= 2;
      // A continuous column called `y` is probably a coordinate, unless it is the last column.
      const eligible = classes?.length || column === last || column.role === 'output';
      const score = eligible ? targetScore(column, column === last, binary) : 0;
      const rarest = (classes?.at(-1)?.rows ?? column.values.length) / column.values.length;
      return { column, classes, score, order: score + (binary ? 0.5 : 0) - rarest / 4 };
    })
    .sort((a, b) => b.order - a.order);
}

/** How strongly a column's declared role, name and position suggest that it is the target. */
function targetScore({ name, role }: TableColumn, isLast: boolean, twoClasses: boolean): number {
  return (role === 'output' ? 100 : 0) + nameScore(name, twoClasses) + (isLast ? LIKELY : 0);
}

function nameScore(name: string, twoClasses: boolean): number {
  const words = wordsOf(name);
  const has = (set: Set<string>): boolean => words.some((word) => set.has(word));
  if (TARGET_NAMES.test(words.join(' '))) return 4;
  if (!twoClasses || has(PAST_WORDS)) return 0;
  if (has(EVENT_WORDS)) return 3;
  return has(WEAK_WORDS) ? 1 : 0;
}
