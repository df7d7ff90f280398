// A page is exported to be sent to someone, so it holds file names but no folders.
import { basename } from 'node:path';
import type { EvaluateOptions } from '../run-options';
import type { Report, Study } from './report';

export function shareableReport(report: Report): Report {
  return { ...report, source: { ...report.source, path: undefined }, options: shareableOptions(report.options) };
}

export function shareableStudy(study: Study): Study {
  const sets = study.sets.map(({ name, path, report, error }) => ({
    // Tables of one name in folders of one name are told apart only by their paths.
    name: name === path ? basename(path) : name,
    path: basename(path),
    report: report && shareableReport(report),
    error: error && withoutFolders(error, [path, study.options.test]),
  }));
  return { ...study, options: shareableOptions(study.options), sets };
}

function shareableOptions(options: EvaluateOptions): EvaluateOptions {
  return { ...options, test: options.test && basename(options.test) };
}

function withoutFolders(message: string, paths: (string | undefined)[]): string {
  let text = message;
  for (const path of paths) if (path) text = text.replaceAll(path, () => basename(path));
  return text;
}
