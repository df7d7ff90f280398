// A finished run's list of rows to act on: a page of it to show, or all of it in a file.
import type { Diagnostic } from '../../diagnostics/diagnostic';
import { DAY } from '../../engine/features/calendar';
import { gainOf, topOfList } from '../../engine/metrics/gain';
import { findColumn, textOf } from '../../io/table-source';
import { LIST_PAGE_ROWS, type ListedRow, type ListPage } from '../../protocol/page';
import { capacityOf, capacityPoint } from '../../protocol/report/gain';
import { rankedResults } from '../../protocol/report/headline';
import type { Report } from '../../protocol/report/report';
import { isScoreColumn } from '../../protocol/report/result';
import type { JobControl } from '../control';
import { predictionsOf } from '../evaluation/predictions';
import { outOfFoldReasons } from '../evaluation/reasons';
import { writeScores, type ScoresRequest } from '../evaluation/scores-file';
import { rowsAtLines } from '../read-row';
import { withReopened, type RunFiles } from './reopen';

const REASONS = 3;

export interface ListRequest {
  readonly method: string;
  /** The place on the list to start at, from 0. */
  readonly from: number;
  readonly reasons: boolean;
}

export function listPage(
  report: Report,
  request: ListRequest,
  files: RunFiles,
  control: JobControl,
): Promise<ListPage> {
  const { method: id, from } = request;
  return withReopened(report, files, control, async (reopened) => {
    const { run, source, tested, named } = reopened;
    const { loaded, options } = run;
    const { probabilities, labels } = predictionsOf(reopened.scoresOf(id), tested, run).positive;
    const listed = topOfList(probabilities, capacityIn(report), named.values, named.days);
    const shown = listed.slice(from, from + LIST_PAGE_ROWS);
    const lines = Array.from(shown, (position) => loaded.lines[tested.rows[position]]);
    const cells = await rowsAtLines(source, lines);
    const identifier = [...loaded.exclusions].find(([, reason]) => reason === 'identifier')?.[0];
    const nameColumn = findColumn(source, identifier ?? loaded.groupColumn?.name ?? '');
    const explained = request.reasons && !isScoreColumn({ id });
    const reasons = explained ? await outOfFoldReasons(await reopened.refit(id), shown, REASONS, tested, run) : [];
    const rows = Array.from(shown, (position, place): ListedRow => {
      const [probability, value, day] = [probabilities[position], named.values?.[position], named.days?.[position]];
      return {
        line: lines[place],
        name: nameColumn < 0 ? undefined : textOf(cells[place][nameColumn]),
        day: Number.isFinite(day) ? textOf(new Date(day! * DAY)) : undefined,
        probability,
        value,
        expectedGain: gainOf(probability * (value ?? 1), 1, options),
        outcome: loaded.classes[labels[position]],
        reasons: reasons.at(place),
      };
    });
    return { from, total: listed.length, nameColumn: source.columns[nameColumn]?.name, rows };
  });
}

/** Saves the list of the method `listOf` with its reasons or, without one, every row with its scores. */
export function saveKeptScores(
  report: Report,
  { listOf: id, ...destination }: Omit<ScoresRequest, 'reasons'> & { readonly listOf?: string },
  files: RunFiles,
  control: JobControl,
): Promise<Diagnostic[]> {
  return withReopened(report, files, control, async (reopened) => {
    const { run } = reopened;
    const fitted = id === undefined || isScoreColumn({ id }) ? undefined : await reopened.refit(id);
    const leader = reopened.scoresOf(id ?? rankedResults(report)[0].id);
    const options = { ...run.options, top: id === undefined ? undefined : capacityIn(report) };
    control.onProgress?.({ fraction: 1, message: fitted ? 'Working out the reasons' : 'Writing the scores' });
    const request = { ...destination, reasons: fitted && REASONS };
    return writeScores(request, { ...reopened, leader, fitted }, { ...run, options });
  });
}

/** The capacity whose gain the report gives, which it has even where the options name none. */
function capacityIn(report: Report): number {
  const curve = rankedResults(report).at(0)?.gain;
  return curve ? capacityOf(curve[capacityPoint(curve, report.options)]) : 0;
}
