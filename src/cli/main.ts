#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { description, version } from '../../package.json';
import { InputError, messageOf } from '../diagnostics/diagnostic';
import { nameAsFlag } from '../protocol/command-line';
import { addBalance } from './balance';
import { addCheck } from './check';
import { addEvaluate } from './evaluate';
import { addExport } from './export';
import { addMethods } from './methods';
import { addPredict } from './predict';
import { addStudy } from './study';
import { printNote } from './terminal';
import { addTrain } from './train';

const EXIT = { success: 0, failure: 1, badInput: 2, cancelled: 130 };

function exitCodeFor(error: unknown): number {
  // Commander has already printed its message, or the help that was asked for.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.success : EXIT.badInput;
  if (error instanceof Error && error.name === 'AbortError') {
    printNote('Cancelled.');
    return EXIT.cancelled;
  }
  printNote(`error: ${messageOf(error, nameAsFlag)}`);
  if (error instanceof InputError) return EXIT.badInput;
  if (error instanceof Error) error.stack?.split('\n').slice(1).forEach(printNote);
  return EXIT.failure;
}

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') process.exitCode = exitCodeFor(error);
});
// Notes that nobody reads do not make the work fail.
process.stderr.on('error', () => {});

const program = new Command('evenkeel').description(description).version(version).exitOverride();
for (const add of [addEvaluate, addTrain, addPredict, addCheck, addExport, addBalance, addStudy, addMethods])
  add(program);
// The editor runs this with Electron, whose arguments Commander would otherwise read as an app's.
program.parseAsync(process.argv, { from: 'node' }).catch((error: unknown) => {
  process.exitCode = exitCodeFor(error);
});
