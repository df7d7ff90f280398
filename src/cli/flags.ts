import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Settings } from '../engine/hyperparameters';
import { objectiveForms, parseObjective } from '../engine/metrics/objective';
import { DEFAULT_SEED } from '../jobs/options';
import { parseNames } from '../protocol/command-line';

// Commander names each value after its flag in camel case, which is the name of the job's option.

const isNumber = (text: string): boolean => /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text);

export function number(text: string): number {
  if (!isNumber(text)) throw new InvalidArgumentError('Give a number.');
  return Number(text);
}

/** A list flag may be given more than once. */
export const names = (text: string, earlier: string[] = []): string[] => [...earlier, ...parseNames(text)];

function valueOf(word: string): Settings[string] {
  if (word === 'true' || word === 'false') return word === 'true';
  return isNumber(word) ? Number(word) : word;
}

function setting(text: string, earlier: Record<string, Settings> = {}): Record<string, Settings> {
  const [, id, name, word] = /^([^.=]+)\.([^.=]+)=(.+)$/.exec(text) ?? [];
  if (!word) throw new InvalidArgumentError('Write it as ID.OPTION=VALUE, such as random-forest.members=200.');
  return { ...earlier, [id]: { ...earlier[id], [name]: valueOf(word) } };
}

/** Overrides for what is otherwise worked out from a file. */
export function readFlags(command: Command): Command {
  return command
    .optionsGroup('Reading:')
    .option('--separator <character>', 'the character between cells, or "tab"', (text) =>
      text.replace(/^(tab|\\t)$/, '\t'),
    )
    .option('--header', 'the first row holds column names')
    .option('--no-header', 'the first row is data')
    .option('--encoding <name>', 'such as utf-8, utf-16le or windows-1252')
    .addOption(new Option('--decimal <mark>', 'the decimal mark').choices(['.', ',']))
    .addOption(new Option('--date-order <order>', 'whether the day or the month comes first').choices(['dmy', 'mdy']));
}

/** What to predict, and from which columns. */
export function dataFlags(command: Command): Command {
  command
    .optionsGroup('Columns:')
    .option('--target <column>', 'the column to predict (default: the best guess)')
    .option('--positive <label>', 'the class to find (default: the rarer one)')
    .option('--include <columns>', 'keep columns that would be left out', names)
    .option('--exclude <columns>', 'leave columns out', names)
    .option('--categorical <columns>', 'read columns of numbers as categories', names);
  return readFlags(command);
}

export function optimizeFlag(command: Command): Command {
  return command.option(
    '--optimize <objective>',
    `choose thresholds for ${objectiveForms} (default: gmean)`,
    parseObjective,
  );
}

/** For jobs that fit or sample. */
export function fitFlags(command: Command): Command {
  command
    .optionsGroup('Running:')
    .option('--set <id.option=value>', 'set an option of a method or sampler; may be repeated', setting)
    .option('--seed <n>', `the seed of all random choices (default: ${DEFAULT_SEED})`, number);
  return runFlags(command);
}

export function runFlags(command: Command): Command {
  return command
    .optionsGroup('Running:')
    .option('--threads <n>', 'threads to use, which never changes a result (default: all cores)', number)
    .option('--force', 'replace an output file that exists');
}
