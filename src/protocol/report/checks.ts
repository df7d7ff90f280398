// A report's list of checks: what was found, what was done about it, and what passed.
import { word, type Code, type Diagnostic } from '../../diagnostics/diagnostic';
import { countOf, someOf } from '../../diagnostics/wording';
import { leavingOut } from '../option-changes';
import type { EvaluateOptions } from '../run-options';
import { splittingBy } from '../split-options';
import type { DatasetSummary, Report } from './report';

export interface Check {
  readonly severity: Diagnostic['severity'];
  readonly text: string;
  /** The rerun that undoes what was done, or does what was only offered. */
  readonly remedy?: { readonly label: string; readonly change: EvaluateOptions };
}

type SavedCheck = NonNullable<Report['checks']>[number];

const SERIOUS_FIRST: readonly Check['severity'][] = ['error', 'warning', 'note', 'passed'];
const MOST_LEAKS = 5;
/** These notes on a column are checks too. The others are shown only in the column's own panel. */
const ON_COLUMNS: readonly Code[] = [
  'sentinel-value',
  'wild-values',
  'parse-failures',
  'limits-read',
  'spellings-merged',
  'na-is-code',
  'blank-is-class',

  'test-parse-failures',
  'test-unseen-categories',
];

export const isColumnCheck = ({ code }: Diagnostic): boolean => ON_COLUMNS.includes(code);

/** Adds findings to a report. Each is saved with its sentence, so that it reads the same in every later version. */
export function withChecks(report: Report, found: readonly Diagnostic[]): Report {
  const saved = found.map((finding): SavedCheck => {
    const { column, columns, role } = finding.params as Pick<SavedCheck, 'column' | 'columns' | 'role'>;

    return {
      code: finding.code,
      severity: finding.severity,
      message: word(finding),
      ...(column && { column }),
      ...(columns && { columns }),
      ...(role && { role }),
    };
  });
  return {
    ...report,
    checks: [...(report.checks ?? []), ...saved],
    warnings: [
      ...report.warnings,
      ...saved.filter(({ severity }) => severity === 'warning').map(({ message }) => message),
    ],
    diagnostics: [...new Set([...(report.diagnostics ?? []), ...found])],
  };
}

export function checksOf(report: Report): Check[] {
  const { dataset, validation, warnings, checks = [], options } = report;
  const noted = (text: string): Check => ({ severity: 'note', text });
  const all: Check[] = [
    ...dataset.giveAways
      .slice(0, MOST_LEAKS)
      .map(({ name, reason }): Check => ({ severity: 'warning', text: `${name} may give the target away. ${reason}` })),
    ...checks.map((check) => ({ severity: check.severity, text: check.message, remedy: remedyFor(check, options) })),
    ...warnings.map((text): Check => ({ severity: 'warning', text })),
    ...dataset.rowsLeftOut.map(({ rows, reason }) => noted(`Left out ${countOf(rows, 'row')}. ${reason}`)),
    ...columnsLeftOut(dataset).map(noted),
    ...validation.notes.map(noted),
    ...(dataset.reading?.notes ?? []).map(noted),
  ];
  // A warning or reading note can repeat a check. The first is kept, since only the check has a remedy.
  const said = new Set<string>();
  return all
    .filter(({ text }) => !said.has(text) && said.add(text))
    .sort((a, b) => SERIOUS_FIRST.indexOf(a.severity) - SERIOUS_FIRST.indexOf(b.severity));
}

function remedyFor(
  { code, column = '', columns, role = 'group' }: SavedCheck,
  options: EvaluateOptions,
): Check['remedy'] {
  const remedies: Partial<Record<Code, Check['remedy']>> = {
    'split-switched': { label: 'Shuffle instead', change: { shuffle: true } },
    'split-offered': { label: `Split by ${column}`, change: splittingBy(column, role) },
    'history-offered': { label: 'Add history', change: { ...splittingBy(column, 'time'), history: columns } },
    'dominant-column': { label: 'Leave it out', change: leavingOut(options, [column]) },
    oversampled: { label: 'Keep them', change: { keepSynthetic: true } },
  };
  return remedies[code as Code];
}

function columnsLeftOut({ excluded }: DatasetSummary): string[] {
  return [...new Set(excluded.map(({ reason }) => reason))].map((reason) => {
    const names = excluded.filter((column) => column.reason === reason).map(({ name }) => name);
    return `Left out ${someOf(names)}: ${reason}.`;
  });
}
