import { resolve } from 'node:path';
import { InputError } from '../diagnostics/diagnostic';
import type { MetricId } from '../engine/metrics/catalog';
import { exportText, type SavedResult } from '../io/report/report-file';
import { checkDestination, saveFile, type SaveOptions } from '../io/save';
import type { JobControl } from '../jobs/control';
import type { ExportFormat } from '../protocol/page';
import { withProgress } from './terminal';

export interface OutputFlags {
  readonly json?: boolean;
  readonly out?: string;
  readonly html?: string;
  readonly markdown?: string;
  readonly force?: boolean;
}

interface Exports extends SaveOptions {
  readonly paths: Partial<Record<ExportFormat, string>>;
  readonly metric?: MetricId;
  /** A file that the job writes itself, which no export may replace. */
  readonly written?: string;
}

/** Runs a job and saves its result in each format asked for. A path that cannot be written is refused before the work. */
export async function runAndExport<T extends SavedResult>(
  { paths, metric, written, ...saving }: Exports,
  job: (control: JobControl) => Promise<T>,
): Promise<T> {
  const wanted = Object.entries(paths).filter(([, path]) => path !== undefined) as [ExportFormat, string][];
  const all = wanted.map(([, path]) => path).concat(written ?? []);
  if (new Set(all.map((path) => resolve(path))).size < all.length) {
    throw new InputError('outputs-share-name');
  }
  for (const [, path] of wanted) await checkDestination(path, saving);
  return withProgress(async (control) => {
    const document = await job(control);
    for (const [format, path] of wanted) {
      await saveFile(path, await exportText(document, format, metric), { ...saving, signal: control.signal });
    }
    return document;
  });
}
