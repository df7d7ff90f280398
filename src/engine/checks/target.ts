// Guessing which column is the target, by adding up the evidence of its name, its values and its place.
import { InputError, note, warning, type Diagnostic } from '../../diagnostics/diagnostic';
import { classesOf, MAX_CLASSES, type ClassCount } from '../dataset/labels';
import { wordsOf } from '../dataset/names';
import type { Table, TableColumn } from '../dataset/table';
import { sum } from '../math/statistics';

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
/** `previous_fraud` is a feature, and `isFlaggedFraud` is another system's guess. */
const NOT_THE_EVENT = new Set('previous prior past history last predicted flagged suspected'.split(' '));
const COUNT_WORDS = new Set('num number count n'.split(' '));

const EVIDENCE = {
  declared: 100,
  targetName: 4.5,
  eventName: 3,
  weakName: 0.5,
  last: 2,
  first: 0.2,
  twoValues: 1,
  rareValue: 0.5,
  /** It is the only column with two values of which one is rare. */
  onlyRare: 0.75,
  /** In the last column, several values are more likely classes if they are not counts. */
  lastClasses: 0.5,
  count: -0.5,
};
const RARE_SHARE = 0.2;
/** A runner-up within this much evidence of the guess is named. */
const CLOSE = 1.5;

interface Candidate {
  readonly column: TableColumn;
  readonly classes?: ClassCount[];
  readonly evidence: number;
}

/**
 * Every column with 2 to 20 classes, the likeliest target first. A likely target is listed even with one class,
 * because its rare class may lie beyond a sample. If it does not, the user should hear of that.
 */
export function targetCandidates(columns: readonly TableColumn[]): { name: string; classes: ClassCount[] }[] {
  return rank(columns)
    .filter(({ classes = [], evidence }) => classes.length >= (evidence >= EVIDENCE.last ? 1 : 2))
    .map(({ column, classes = [] }) => ({
      name: column.name,
      classes: classes.map(({ label, rows }) => ({ label, rows })),
    }));
}

/**
 * A column that is named like a target is chosen even if it has one class or is continuous, so that the user hears
 * of that and not of results for some other column.
 */
export function guessTarget(
  columns: readonly TableColumn[],
  { source }: Table,
): { target: TableColumn; finding: Diagnostic } {
  const ranked = rank(columns);
  const [best] = ranked;
  if (!best) throw new InputError('no-target-left', { file: source.name });
  const usable = ranked.filter(({ classes = [] }) => classes.length >= 2);
  const onlyTheFirst = usable.length === 1 && usable[0].column === columns[0] && !best.classes;
  const chosen =
    best === usable[0] || best.evidence >= EVIDENCE.eventName || usable.length === 0
      ? best
      : onlyTheFirst
        ? usable[0]
        : undefined;
  if (!chosen) {
    const cause = best.classes
      ? note('has-one-class')
      : note('has-many-values', { limit: MAX_CLASSES, continuous: best.column.format.type !== 'text' });
    throw new InputError('target-unclear', {
      column: best.column.name,
      cause,
      columns: usable.map(({ column }) => column.name),
    });
  }
  const column = chosen.column.name;
  const second = usable.find(
    (other) => other !== chosen && other.evidence >= Math.max(EVIDENCE.last, chosen.evidence - CLOSE),
  );
  return {
    target: chosen.column,
    finding: second
      ? warning('target-close-second', { column, other: second.column.name })
      : note('target-guessed', { column }),
  };
}

function rank(columns: readonly TableColumn[]): Candidate[] {
  const last = columns.findLast(({ values }) => values.some((value) => !Number.isNaN(value)));
  const counted = columns.map((column) => {
    const classes = column.format.type === 'date' ? undefined : classesOf(column);
    const rarest = (classes?.at(-1)?.rows ?? column.values.length) / column.values.length;
    return { column, classes, rarest, isRare: classes?.length === 2 && rarest <= RARE_SHARE };
  });
  const onlyOneRare = counted.filter(({ isRare }) => isRare).length === 1;
  return counted
    .map(({ column, classes, rarest, isRare }) => {
      const classCount = classes?.length ?? 0;
      const isLast = column === last;
      const found: Partial<Record<keyof typeof EVIDENCE, boolean>> = {
        ...evidenceOfName(column.name, classCount),
        declared: column.role === 'output',
        last: isLast,
        first: column === columns[0],
        twoValues: classCount === 2,
        rareValue: isRare,
        onlyRare: isRare && onlyOneRare,
        ...(classCount > 2 && (isCount(column, classes!) ? { count: true } : { lastClasses: isLast })),
      };
      // A measurement called `y` is a coordinate, unless it stands last.
      const eligible = classCount > 0 || isLast || found.declared;
      const evidence = eligible
        ? sum(Object.entries(EVIDENCE).map(([kind, weight]) => (found[kind as keyof typeof EVIDENCE] ? weight : 0)))
        : 0;
      return { column, classes, evidence, rarest };
    })
    .sort((a, b) => b.evidence - a.evidence || a.rarest - b.rarest);
}

function evidenceOfName(
  name: string,
  classCount: number,
): { targetName?: boolean; eventName?: boolean; weakName?: boolean } {
  const words = wordsOf(name);
  const has = (set: Set<string>): boolean => words.some((word) => set.has(word));
  if (TARGET_NAMES.test(words.join(' '))) return { targetName: true };
  if (classCount === 0 || classCount > 2 || has(NOT_THE_EVENT) || has(COUNT_WORDS)) return {};
  return has(EVENT_WORDS) ? { eventName: true } : { weakName: has(WEAK_WORDS) };
}

/** A count is named like one, or starts at 0 and grows rarer with each step. `classes` come commonest first. */
function isCount({ name, format }: TableColumn, classes: readonly ClassCount[]): boolean {
  if (format.type !== 'number') return false;
  return (
    wordsOf(name).some((word) => COUNT_WORDS.has(word)) ||
    (classes.length > 4 && classes.slice(0, 4).every(({ label }, i) => label === String(i)))
  );
}
