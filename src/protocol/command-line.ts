// Run options as the words of a command line.
import type { OptionNamer } from '../diagnostics/params';
import type { Objective } from '../engine/metrics/objective';
import { formatObjective, settingsIn } from './option-text';
import type { Report, Study } from './report/report';
import { optionsOf, runOptions, type EvaluateOptions, type RunOption } from './run-options';

export type Shell = 'posix' | 'powershell';

const usualShell = (): Shell => (process.platform === 'win32' ? 'powershell' : 'posix');

/** The command that reproduces a report or study, quoted for a shell: by default, this system's usual one. */
export function commandLine(document: Report | Study, shell = usualShell()): string {
  const words =
    document.format === 'evenkeel-report'
      ? commandWords(
          'evaluate',
          [document.source.path ?? (document.source.hasLines === false ? '-' : `./${document.source.name}`)],
          document.options,
        )
      : commandWords(
          'study',
          document.sets.map(({ path }) => path),
          document.options,
        );
  return quoted(['evenkeel', ...words], shell);
}

export function commandWords(job: 'evaluate' | 'study', files: readonly string[], options: EvaluateOptions): string[] {
  return [job, ...files, ...flagsFor(options)];
}

/** A command whose first word may be an Electron app, which is then made to act as Node. */
export function electronCommand(words: readonly string[], shell = usualShell()): string {
  if (shell === 'posix') return `ELECTRON_RUN_AS_NODE=1 ${quoted(words, shell)}`;
  // PowerShell waits for a windowed program only if its output is piped, and has no variables for one command alone.
  return `$env:ELECTRON_RUN_AS_NODE = 1; & ${quoted(words, shell)} | Out-Host; $env:ELECTRON_RUN_AS_NODE = $null`;
}

const quoted = (words: readonly string[], shell: Shell): string =>
  words.map((text) => quoteForShell(text, shell)).join(' ');

/** Reads names joined by commas. A backslash makes the comma or backslash after it part of a name. */
export function parseNames(text: string): string[] {
  const names = text.match(/(?:\\[\\,]|[^,])+/g) ?? [];
  return names.map((name) => name.trim().replace(/\\([\\,])/g, '$1')).filter((name) => name !== '');
}

export const flagOf = (name: string): string => `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;

/** How a message names an option in a terminal. */
export const nameAsFlag: OptionNamer = (name, choices) =>
  choices?.map((choice) => `${flagOf(name)} ${/^\w+$/.test(choice) ? choice : `"${choice}"`}`).join(' or ') ??
  flagOf(name);

/** A switch has a `--no-` flag only if false means something different from leaving it unset. */
export const isNegatable = ({ choices }: RunOption): boolean => choices?.some(([value]) => value === false) ?? false;

/** The arguments that give an option its value: one for each time that its flag is written. */
export function argumentsFor({ kind }: RunOption, value: unknown): string[] {
  if (kind === 'objective') return [formatObjective(value as Objective)];
  if (kind === 'settings') return settingsIn(value).map(([name, setting]) => `${name}=${setting}`);
  if (!Array.isArray(value)) return [value === '\t' ? 'tab' : String(value)];
  return value.length > 0 ? [value.map((item: string) => item.replace(/[\\,]/g, '\\$&')).join(',')] : [];
}

export function flagsFor(options: EvaluateOptions): string[] {
  return optionsOf('evaluate').flatMap((name) => {
    const [option, value, flag] = [runOptions[name], options[name], flagOf(name)];
    if (value === undefined) return [];
    if (option.kind !== 'switch') return argumentsFor(option, value).flatMap((argument) => [flag, argument]);
    return value ? [flag] : isNegatable(option) ? [flag.replace('--', '--no-')] : [];
  });
}

function quoteForShell(word: string, shell: Shell): string {
  if (shell === 'posix') return /^[\w%+,./:@-][\w%+,./:=@-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  // PowerShell reads bare commas as lists, rewrites words such as 1kb and 007, and takes curly quotes for straight ones.
  return /^(--)?[a-z][\w-]*$/i.test(word) ? word : `'${word.replace(/['‘’‚‛]/g, '$&$&')}'`;
}
