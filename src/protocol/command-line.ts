import { formatObjective } from '../engine/metrics/objective';
import type { Report, Study } from './report/report';
import type { EvaluateOptions } from './run-options';

export type Shell = 'posix' | 'powershell';

/** The command that reproduces a report or study, quoted for a shell: by default, this system's usual one. */
export function commandLine(
  document: Report | Study,
  shell: Shell = process.platform === 'win32' ? 'powershell' : 'posix',
): string {
  const command =
    document.format === 'evenkeel-report'
      ? ['evaluate', document.source.path ?? `./${document.source.name}`]
      : ['study', ...document.sets.map(({ path }) => path)];
  return ['evenkeel', ...command, ...flagsFor(document.options)].map((word) => quote(word, shell)).join(' ');
}

/** Reads names joined by commas. A backslash makes the comma or backslash after it part of a name. */
export function parseNames(text: string): string[] {
  const names = text.match(/(?:\\[\\,]|[^,])+/g) ?? [];
  return names.map((name) => name.trim().replace(/\\([\\,])/g, '$1')).filter((name) => name !== '');
}

function flagsFor({ set = {}, optimize, separator, header, ...plain }: EvaluateOptions): string[] {
  const values = {
    ...plain,
    optimize: optimize && formatObjective(optimize),
    separator: separator?.replace('\t', 'tab'),
  };
  const flags = Object.entries(values).flatMap(([name, value]) => {
    const flag = `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
    if (value === undefined || value === false) return [];
    if (!Array.isArray(value)) return value === true ? [flag] : [flag, String(value)];
    return value.length > 0 ? [flag, value.map((item) => item.replace(/[\\,]/g, '\\$&')).join(',')] : [];
  });
  const settings = Object.entries(set).flatMap(([id, options]) =>
    Object.entries(options).flatMap(([name, value]) => ['--set', `${id}.${name}=${value}`]),
  );
  return [...flags, ...(header === undefined ? [] : [header ? '--header' : '--no-header']), ...settings];
}

function quote(word: string, shell: Shell): string {
  if (shell === 'posix') return /^[\w%+,./:@-][\w%+,./:=@-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  // PowerShell reads bare commas as lists, rewrites words such as 1kb and 007, and takes curly quotes for straight ones.
  return /^(--)?[a-z][\w-]*$/i.test(word) ? word : `'${word.replace(/['‘’‚‛]/g, '$&$&')}'`;
}
