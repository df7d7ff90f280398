// An exported page is meant to be shared, so it keeps file names but not the user's folders or the table's cells.
import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { errorOf, messageOf, word, type Code, type Diagnostic } from '../../diagnostics/diagnostic';
import type { Coded } from '../../diagnostics/params';
import { nameAsLabel } from '../../protocol/option-text';
import type { ModelCheck } from '../../protocol/report/model-check';
import { rowsHaveLines, type Report, type Study } from '../../protocol/report/report';
import type { EvaluateOptions } from '../../protocol/run-options';
import { nameColumns } from '../table-source';

const WITHHELD = '…';
/** The messages whose `text` is a line of the file. Any `cell` is withheld, whatever its message. */
const QUOTING_LINES: readonly string[] = ['titles-skipped', 'arff-bad-attribute'] satisfies Code[];

export function shareableReport(report: Report): Report {
  const { source, testSource, options, dataset } = report;
  const shareable = noteFilter(report.diagnostics);
  return {
    ...report,
    source: withoutPath(source),
    testSource: testSource && withoutPath(testSource),
    options: shareableOptions(options),
    dataset: {
      ...dataset,
      features: dataset.features.map((feature) => ({ ...feature, notes: shareable(feature.notes) })),
      reading: dataset.reading && { ...dataset.reading, notes: shareable(dataset.reading.notes) },
    },
    checks: report.checks?.map((check) => ({ ...check, message: shareable([check.message]).join() })),
    warnings: report.diagnostics ? shareable(report.warnings) : report.warnings,
    diagnostics: report.diagnostics?.map(withoutCells),
  };
}

const withoutPath = (source: Report['source']): Report['source'] => ({
  ...source,
  path: undefined,
  hasLines: rowsHaveLines({ source }),
});

export function shareableCheck(check: ModelCheck): ModelCheck {
  const { source, model, past, notes, diagnostics } = check;
  return {
    ...check,
    source: withoutPath(source),
    model: { ...model, path: undefined },
    past: past && { name: past.name },
    notes: noteFilter(diagnostics)(notes),
    diagnostics: diagnostics.map(withoutCells),
  };
}

export function shareableStudy(study: Study): Study {
  // A set's name includes its folder when another set has the same file name. Those sets are numbered instead.
  const names = nameColumns(study.sets.map(({ name }) => basename(name)));
  const sets = study.sets.map(({ path, report, error, diagnostics }, index) => {
    const cause = diagnostics?.at(0);
    const message = cause ? messageOf(errorOf(withoutCells(cause) as Diagnostic), nameAsLabel) : error;
    return {
      name: names[index].name,
      path: basename(path),
      report: report && shareableReport(report),
      error: message && withoutFolders(message, [path, study.options.test]),
    };
  });
  return { ...study, options: shareableOptions(study.options), sets };
}

/**
 * Returns a function that replaces each note which quotes the table with its diagnostic's wording without the quotation.
 * A report from 0.2.0 has no diagnostics to tell which notes those are, so it shares none.
 */
function noteFilter(diagnostics: Report['diagnostics']): (notes: string[]) => string[] {
  if (!diagnostics) return () => [];
  const quoting = (diagnostics as Diagnostic[]).filter((found) => !isDeepStrictEqual(found, withoutCells(found)));
  const reworded = new Map(quoting.map((found) => [word(found), word(withoutCells(found))]));
  return (notes) => notes.map((text) => reworded.get(text) ?? text);
}

function withoutCells<T extends Coded>(diagnostic: T): T {
  const params = { ...diagnostic.params };
  if ('cell' in params) params.cell = WITHHELD;
  if (QUOTING_LINES.includes(diagnostic.code)) params.text = WITHHELD;
  if ('cause' in params) params.cause = withoutCells(params.cause as Coded);
  return { ...diagnostic, params };
}

function shareableOptions(options: EvaluateOptions): EvaluateOptions {
  return { ...options, test: options.test && basename(options.test) };
}

function withoutFolders(message: string, paths: (string | undefined)[]): string {
  let text = message;
  for (const path of paths) if (path) text = text.replaceAll(path, () => basename(path));
  return text;
}
