// From a table's columns to a model's features, with an account of each column that is used, derived or left out.
import { InputError, note, warning, type Diagnostic } from '../../diagnostics/diagnostic';
import type { Exclusion } from '../../diagnostics/messages/columns';
import type { Suggestion } from '../../engine/checks/column-roles';
import { clockOf } from '../../engine/checks/derivations';
import { examineColumns, type Feature, type FeatureRequest } from '../../engine/checks/features';
import { isFreeText } from '../../engine/checks/free-text';
import type { ChosenRows } from '../../engine/checks/usable-rows';
import type { Column } from '../../engine/dataset/dataset';
import { atRows, requireUnambiguous, type Table, type TableColumn } from '../../engine/dataset/table';
import type { Executor } from '../../engine/executor';
import type { Clock } from '../../engine/features/durations';
import { ranges } from '../../engine/math/arrays';
import type { Assignment } from './assign-columns';
import { derive, type Derivation } from './derive';
import type { LoadOptions } from './load';

export const CELLS_PER_TASK = 500_000;
const ANY_TEXT = '(any text)';

interface ChosenFeatures extends Pick<Derivation, 'recipe' | 'inputs'> {
  readonly features: (Feature & { readonly date: boolean })[];
  readonly excluded: { name: string; reason: Exclusion; restorable: boolean }[];
  readonly suggestions: (Suggestion & { values: Float64Array })[];
  /** Each names its column, which is one of the table's own unless only a derived one can be left out. */
  readonly leaks: Diagnostic[];
  /** When each row happened: the time column, or else the first column that surely says so. */
  readonly clock?: Clock;
  readonly checks: Diagnostic[];
}

export async function chooseFeatures(
  table: Table,
  { target, time, entities, reserved, unwanted, included }: Assignment,
  { rows, lines, classes, classOf, positive, againstRest }: ChosenRows,
  options: LoadOptions,
  executor: Executor,
): Promise<ChosenFeatures> {
  const derives = options.derive !== false && !options.columnsOnly;
  const named = options.columnsOnly ? undefined : { classOf, classCount: classes.length, names: classes };
  const examine = async (requests: FeatureRequest[], at?: Int32Array) => {
    const parts = ranges(requests.length, CELLS_PER_TASK / lines.length).map(({ start, end }) =>
      executor.run(examineColumns, requests.slice(start, end), at, named),
    );
    return (await Promise.all(parts)).flat();
  };
  const used = (column: TableColumn): TableColumn => atRows(column, rows);

  const candidates = table.columns.filter((column) => column !== target && !reserved.has(column));
  const prose = candidates.filter(
    (column) =>
      derives &&
      column.format.type === 'text' &&
      !unwanted.has(column) &&
      isFreeText(used(column), included.has(column)),
  );
  const texts = prose.filter(({ format }) => !format.overflows);
  const requests = candidates
    .filter((column) => !prose.includes(column))
    .map((column) => ({
      column,
      isFirst: column === table.columns[0],
      wanted: included.has(column) || (unwanted.has(column) ? false : undefined),
    }));
  const roles = new Map((await examine(requests, rows)).map((role, index) => [requests[index].column, role]));
  const plain = [...roles].flatMap(([read, { feature }]) =>
    feature
      ? [{ ...feature, read: read.format.type === 'text' ? read : { ...read, values: feature.column.values } }]
      : [],
  );
  for (const { read } of plain) requireUnambiguous(read);
  const suggestions = [...roles].flatMap(([column, { suggestion }]) =>
    suggestion ? [{ ...suggestion, values: used(column).values }] : [],
  );
  const sureTime = [...roles].find(
    ([column, { suggestion }]) => suggestion?.role === 'time' && suggestion.certain && !unwanted.has(column),
  );
  const event = time ?? sureTime?.[0];
  const when = event && used(event);

  const { recipe, inputs, features, leftOut } = derive(
    {
      plain,
      texts: texts.map(used),
      entities: entities.map(used),
      time: when,
      included: new Set([...included].map(({ name }) => name)),
      names: table.columns.map(({ name }) => name),
      classOf,
      positive,
      againstRest,
    },
    { ...options, derive: derives },
  );
  const kept = new Set(features.map(({ name }) => name));
  const excluded = table.columns.flatMap((column) => {
    const own = prose.includes(column) && !kept.has(column.name) ? 'freeText' : roles.get(column)?.reason;
    const reason = reserved.get(column) ?? own ?? unwanted.get(column) ?? leftOut.get(column.name);
    const restorable =
      !reserved.has(column) && reason !== 'empty' && (!prose.includes(column) || texts.includes(column));
    return reason ? [{ name: column.name, reason, restorable }] : [];
  });
  for (const [name, reason] of leftOut) if (reason === 'requested') excluded.push({ name, reason, restorable: true });
  if (features.length === 0) {
    const shown = excluded.slice(0, 8);
    throw new InputError('no-features', {
      columns: shown.map(({ name }) => name),
      reasons: shown.map(({ reason }) => reason),
    });
  }

  const derived = features.filter(({ sources }) => sources);
  const examined = await examine(derived.map((column) => ({ column: asRead(column), isFirst: false, wanted: true })));
  const descriptions = new Map([
    ...plain.map((feature) => [feature.column, { ...feature, date: feature.read.format.type === 'date' }] as const),
    ...derived.map((column, i) => [column, describeDerived(column, examined[i].feature!)] as const),
  ]);
  const described = features.map((column) => descriptions.get(column)!);
  const isExcludable = (name: string): boolean => candidates.some((column) => column.name === name);
  const found = [...plain.filter(({ read }) => read.name !== event?.name || kept.has(read.name)), ...described];
  return {
    recipe,
    inputs,
    features: described,
    excluded,
    suggestions,
    leaks: leaksAmong(found, isExcludable),
    clock: when && clockOf(when),
    checks: prose
      .filter((column) => !texts.includes(column))
      .map(({ name }) => warning('text-too-large', { column: name })),
  };
}

/** Of a text, only whether there is one can be described without fitting. */
function asRead({ name, corpus, ...column }: Column): TableColumn {
  const { values, levels } = corpus ? { values: column.values.map((text) => 0 * text), levels: [ANY_TEXT] } : column;
  return { name, named: true, values, levels, format: { type: levels.length > 0 ? 'text' : 'number' } };
}

/** Notes on its cells are dropped, since the user did not write them. */
function describeDerived(column: Column, feature: Feature): ChosenFeatures['features'][number] {
  const { name, corpus, sources = [] } = column;
  const origin = corpus
    ? note('text-scored', { column: name })
    : note('column-derived', { column: name, columns: sources });
  return { ...feature, column, date: false, notes: [origin] };
}

/** A leak in a derived column is laid to the column that it came from, so that leaving that out removes all of it. */
function leaksAmong(features: readonly Feature[], isExcludable: (name: string) => boolean): Diagnostic[] {
  const leaks = new Map<string, Diagnostic>();
  for (const { column, leakage } of features) {
    const { name, sources = [] } = column;
    if (!leakage || [name, ...sources].some((known) => leaks.has(known))) continue;
    const blamed = sources.length > 0 && sources.every(isExcludable) ? sources[0] : name;
    leaks.set(blamed, blamed === name ? leakage : warning('leak-in-derived', { column: blamed, name, cause: leakage }));
  }
  return [...leaks.values()];
}
