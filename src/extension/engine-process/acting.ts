// The jobs that rest on a run's kept scores.
import { word } from '../../diagnostics/diagnostic';
import { saveFile } from '../../io/save';
import { withChoice } from '../../jobs/acting/choose';
import { listPage, saveKeptScores, type ListRequest } from '../../jobs/acting/list';
import type { RunFiles } from '../../jobs/acting/reopen';
import type { JobControl } from '../../jobs/control';
import { savingOf } from '../../jobs/options';
import type { ListPage } from '../../protocol/page';
import type { LaterOptions } from '../../protocol/report/gain';
import type { Report } from '../../protocol/report/report';
import { received, type SentSource } from './sent-source';
import { asReport, readDocument } from './stored';

/** The report's file, and where the run's other files are now. */
export interface KeptRun extends Omit<RunFiles, 'table'> {
  readonly file: string;
  readonly source: SentSource;
}

const reportAt = async (file: string): Promise<Report> => asReport(await readDocument({ file }));

const filesOf = ({ source, test, scores }: KeptRun): RunFiles => ({ table: received(source), test, scores });

export const actingJobs = {
  async choose({ run, choice }: { run: KeptRun; choice: LaterOptions }, control: JobControl): Promise<void> {
    const chosen = await withChoice(await reportAt(run.file), choice, filesOf(run), control);
    // The run may have been renamed or deleted meanwhile.
    const { title } = await reportAt(run.file);
    await saveFile(run.file, JSON.stringify({ ...chosen, title }), { force: true });
  },

  listPage: async ({ run, ...request }: { run: KeptRun } & ListRequest, control: JobControl): Promise<ListPage> =>
    listPage(await reportAt(run.file), request, filesOf(run), control),

  async saveScores(
    { run, listOf, out }: { run: KeptRun; listOf?: string; out: string },
    control: JobControl,
  ): Promise<string[]> {
    const saving = savingOf({ ...control, force: true }, run.source, run.test, run.file, run.scores);
    const notes = await saveKeptScores(await reportAt(run.file), { listOf, path: out, saving }, filesOf(run), control);
    return notes.map(word);
  },
};
