// Choosing a capacity, stakes or subgroups after a run. The report becomes what a run with those options would have made.
import type { Code } from '../../diagnostics/diagnostic';
import { withChecks } from '../../protocol/report/checks';
import { CHOSEN_LATER, type LaterOptions } from '../../protocol/report/gain';
import { rankedResults } from '../../protocol/report/headline';
import type { Report } from '../../protocol/report/report';
import type { JobControl } from '../control';
import { withChosenFigures } from '../evaluation/chosen-figures';
import { predictionsOf } from '../evaluation/predictions';
import { withReopened, type RunFiles } from './reopen';

/** What the checks say about the earlier choice. */
const OUTDATED: readonly string[] = ['capacity-above-rows', 'values-unusable'] satisfies Code[];

export function withChoice(
  before: Report,
  choice: LaterOptions,
  files: RunFiles,
  control: JobControl,
): Promise<Report> {
  const chosen = Object.fromEntries(CHOSEN_LATER.map((name) => [name, choice[name]]));
  const report = withoutOutdatedChecks({ ...before, options: { ...before.options, ...chosen } });
  return withReopened(report, files, control, async (reopened) => {
    const { run, tested, named } = reopened;
    const methods = [...report.methods];
    for (const [rank, result] of rankedResults(report).entries()) {
      const predictions = predictionsOf(reopened.scoresOf(result.id), tested, run);
      methods[methods.indexOf(result)] = await withChosenFigures(result, rank, predictions, tested, named, run);
    }
    return withChecks({ ...report, methods }, named.diagnostics);
  });
}

function withoutOutdatedChecks(report: Report): Report {
  const isCurrent = ({ code }: { code: string }): boolean => !OUTDATED.includes(code);
  const { checks = [], warnings, diagnostics } = report;
  return {
    ...report,
    checks: checks.filter(isCurrent),
    warnings: warnings.filter((text) => checks.every((check) => isCurrent(check) || check.message !== text)),
    diagnostics: diagnostics?.filter(isCurrent),
  };
}
