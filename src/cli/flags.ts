import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Settings } from '../engine/hyperparameters';
import { argumentsFor, flagOf, isNegatable, parseNames } from '../protocol/command-line';
import { parseObjective } from '../protocol/option-text';
import { optionsOf, runOptions, type EvaluateOptions, type JobName, type RunOption } from '../protocol/run-options';

// Commander names each value after its flag in camel case, which is the name of the job's option.

const isNumber = (text: string): boolean => /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text);

export function number(text: string): number {
  if (!isNumber(text)) throw new InvalidArgumentError('Give a number.');
  return Number(text);
}

/** A list flag may be given more than once. */
const names = (text: string, earlier: string[] = []): string[] => [...earlier, ...parseNames(text)];

function valueOf(word: string): Settings[string] {
  if (word === 'true' || word === 'false') return word === 'true';
  return isNumber(word) ? Number(word) : word;
}

function setting(text: string, earlier: Record<string, Settings> = {}): Record<string, Settings> {
  const [, id, name, word] = /^([^.=]+)\.([^.=]+)=(.+)$/.exec(text) ?? [];
  if (!word) throw new InvalidArgumentError('Write it as ID.OPTION=VALUE, such as random-forest.members=200.');
  return { ...earlier, [id]: { ...earlier[id], [name]: valueOf(word) } };
}

type Parser = (text: string, earlier: never) => unknown;

const parsers: Record<RunOption['kind'], Parser | undefined> = {
  text: undefined,
  column: undefined,
  switch: undefined,
  columns: names,
  list: names,
  number,
  objective: parseObjective,
  settings: setting,
};

export const TABLE_ARGUMENT = [
  '<file>',
  'a CSV, Excel, Parquet or ARFF table, a .gz or .zip of a text one, or - for standard input',
] as const;
export const TABLE_OUTPUT = [
  '--out <file>',
  'the .csv, .csv.gz, .xlsx or .parquet file to write, or - for standard output',
] as const;

/** Adds a flag for each of a job's run options, and those that say how it runs. Later flags are listed under "Output". */
export function addFlags(command: Command, job: JobName, ownDefaults: EvaluateOptions = {}): Command {
  for (const name of optionsOf(job)) {
    const option = runOptions[name];
    const { kind, section, placeholder, help, trainHelp = help } = option;
    const usual = (ownDefaults as Record<string, unknown>)[name] ?? option.default;
    const fallback = usual === undefined ? '' : ` (default: ${argumentsFor(option, usual).join()})`;
    const flag = new Option(
      flagOf(name) + (placeholder ? ` <${placeholder}>` : ''),
      (job === 'train' ? trainHelp : help) + fallback,
    );
    const parse = parsers[kind];
    command.optionsGroup(`${section}:`).addOption(parse ? flag.argParser(parse as (text: string) => unknown) : flag);
    if (isNegatable(option)) command.option(flagOf(name).replace('--', '--no-'), `the opposite of ${flagOf(name)}`);
  }
  return command
    .optionsGroup('Running:')
    .option(
      '--threads <n>',
      'threads to use, which never changes a result (default: one a core, if memory allows)',
      number,
    )
    .optionsGroup('Output:')
    .option('--force', 'replace an output file that exists');
}

/** The flags that `evaluate` and `study` share. */
export const addEvaluationFlags = (command: Command, ownDefaults?: EvaluateOptions): Command =>
  addResultFlags(addFlags(command, 'evaluate', ownDefaults));

/** The flags that print or save a report, a study or a check. */
export function addResultFlags(command: Command): Command {
  return command
    .option('--json', 'print the whole result as JSON')
    .option('--out <file>', 'save it as JSON; the editor opens *.evenkeel.json')
    .option('--html <file>', 'save it as one self-contained page')
    .option('--markdown <file>', 'save it as Markdown');
}
