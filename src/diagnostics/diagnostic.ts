// A diagnostic is a code and its parameters. It becomes a sentence only when it is shown or saved.
import { actingMessages } from './messages/acting';
import { checkMessages } from './messages/checks';
import { columnMessages } from './messages/columns';
import { driftMessages } from './messages/drift';
import { editorMessages } from './messages/editor';
import { exportMessages } from './messages/export';
import { featureMessages } from './messages/features';
import { fileMessages } from './messages/files';
import { findingMessages } from './messages/findings';
import { methodMessages } from './messages/methods';
import { optionMessages } from './messages/options';
import { predictingMessages } from './messages/predicting';
import { readingMessages } from './messages/reading';
import { systemMessages } from './messages/system';
import { validationMessages } from './messages/validation';
import type { Coded, Context, OptionNamer } from './params';

const catalogue = {
  ...fileMessages,
  ...readingMessages,
  ...columnMessages,
  ...optionMessages,
  ...checkMessages,
  ...featureMessages,
  ...validationMessages,
  ...methodMessages,
  ...findingMessages,
  ...actingMessages,
  ...predictingMessages,
  ...systemMessages,
  ...editorMessages,
  ...exportMessages,
  ...driftMessages,
};

export type Code = keyof typeof catalogue;
type ParamsOf<C extends Code> = Parameters<(typeof catalogue)[C]>[0];

export interface Diagnostic extends Coded {
  readonly code: Code;
  readonly severity: 'error' | 'warning' | 'note' | 'passed';
}

/** A code, followed by its parameters if its message has any. */
type CodeAndParams = { [C in Code]: ParamsOf<C> extends undefined ? [C] : [C, ParamsOf<C>] }[Code];

function diagnostic(severity: Diagnostic['severity'], ...[code, params = {}]: CodeAndParams): Diagnostic {
  return { code, severity, params };
}

export const note = (...message: CodeAndParams): Diagnostic => diagnostic('note', ...message);
/** A check that found nothing. */
export const passed = (...message: CodeAndParams): Diagnostic => diagnostic('passed', ...message);
export const warning = (...message: CodeAndParams): Diagnostic => diagnostic('warning', ...message);

/** Library users know an option by its name in code. */
const libraryName: OptionNamer = (name, choices) =>
  choices?.map((choice) => `\`${name}: '${choice}'\``).join(' or ') ?? `\`${name}\``;

/** Turns a diagnostic into a sentence, using `option` to name run options as the front end does. */
function wordFor(option: OptionNamer, { code, params }: Coded): string {
  const message = catalogue[code as Code] as (params: object, context: Context) => string;
  return message(params, { option, word: (cause) => wordFor(option, cause) });
}

export const word = (diagnostic: Diagnostic): string => wordFor(libraryName, diagnostic);

/** The run options that a message points to. */
export function optionsNamedBy(diagnostic: Diagnostic): string[] {
  const names: string[] = [];
  wordFor((name) => (names.push(name), name), diagnostic);
  return names;
}

/** Keeps the first diagnostic of each code. Every fold gives the same notes, with slightly different counts. */
export function firstOfEachCode(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return diagnostics.filter(({ code }, i) => diagnostics.findIndex((other) => other.code === code) === i);
}

/** A fault in the user's file or options. Its message names the cause and the remedy. */
export class InputError extends Error {
  override readonly name = 'InputError';
  readonly diagnostic: Diagnostic;
  /** The line of the input that is at fault, counting from 1. */
  readonly line?: number;

  constructor(...message: CodeAndParams) {
    const fault = diagnostic('error', ...message);
    super(word(fault));
    this.diagnostic = fault;
    this.line = fault.params.line as number | undefined;
  }
}

/** The error for a diagnostic that was passed on as plain data. */
export const errorOf = ({ code, params }: Diagnostic): InputError =>
  new InputError(...([code, params] as CodeAndParams));

export function diagnosticOf(error: unknown): Diagnostic {
  if (error instanceof InputError) return error.diagnostic;
  return diagnostic('error', 'unexpected', { detail: error instanceof Error ? error.message : String(error) });
}

export const messageOf = (error: unknown, option = libraryName): string => wordFor(option, diagnosticOf(error));

export const withReasonWorded = <T extends { reason: Diagnostic }>(
  entry: T,
): Omit<T, 'reason'> & { reason: string } => ({ ...entry, reason: word(entry.reason) });
