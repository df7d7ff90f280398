import type * as vscode from 'vscode';

const ZERO_WIDTH_SPACE = '\u200b';

/**
 * Notifications, prompts and quick picks turn `[text](command:…)` into a link and `$(name)` into an icon, and have no
 * common way to escape either. An invisible character before the bracket keeps users' text as text in all of them.
 */
export const plain = (text: string): string => text.replace(/(?<=[\]$])(?=\()/g, ZERO_WIDTH_SPACE);

export const nameOf = (uri: vscode.Uri): string => uri.path.slice(uri.path.lastIndexOf('/') + 1);

/** A file's name without its extension. */
export const stemOf = (name: string): string => name.replace(/(?<=.)(\.evenkeel\.json|\.[^.]*)$/, '');

const OPTION_LABELS = new Map([
  ['--target', 'Column to predict'],
  ['--positive', 'Class to find'],
  ['--include', 'Columns'],
  ['--exclude', 'Columns'],
  ['--categorical', 'Numbers that are categories'],
  ['--group-column', 'Keep together'],
  ['--time-column', 'Validation'],
  ['--fold-column', 'Validation'],
  ['--separator', 'Separator'],
  ['--header', 'Header'],
  ['--no-header', 'Header'],
  ['--encoding', 'Encoding'],
  ['--decimal', 'Decimal mark'],
  ['--date-order', 'Date order'],
]);

/** A flag, and any that follow it with a choice of values, as in `--date-order dmy or --date-order mdy`. */
const FLAG = /(?<=\s)(--[a-z-]+)(?: \S+ or \1 \S+(?=\.$))?/g;

/** Jobs name their remedies by the command line's flags. In the editor those are lines of the options menu. */
export const inEditorTerms = (message: string): string =>
  message.replace(FLAG, (words, flag: string) => (OPTION_LABELS.has(flag) ? `“${OPTION_LABELS.get(flag)}”` : words));
