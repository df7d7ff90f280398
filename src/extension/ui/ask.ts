// Questions for the user. Escape throws a CancellationError, which ends the command quietly.
import * as vscode from 'vscode';
import { messageOf, word, type Diagnostic } from '../../diagnostics/diagnostic';

const ZERO_WIDTH_SPACE = '\u200b';

export interface Choice<T> {
  readonly value: T;
  readonly label: string;
  readonly description?: string;
  readonly detail?: string;
  readonly icon?: string;
  readonly picked?: boolean;
  /** Starts a new section of the list. */
  readonly section?: string;
}

export const inSection = <T>(section: string, choices: readonly Choice<T>[]): Choice<T>[] =>
  choices.map((choice, i) => (i === 0 ? { ...choice, section } : choice));

type Item<T> = vscode.QuickPickItem & { readonly value: T };

export function answered<T>(answer: T | undefined): T {
  if (answer === undefined) throw new vscode.CancellationError();
  return answer;
}

export const isCancellation = (error: unknown): boolean => error instanceof vscode.CancellationError;

/**
 * Notifications, prompts and quick picks turn `[text](command:…)` into a link and `$(name)` into an icon, and have no
 * common way to escape either. An invisible character before the bracket keeps users' text as text in all of them.
 */
export const plain = (text: string): string => text.replace(/(?<=[\]$])(?=\()/g, ZERO_WIDTH_SPACE);

function itemsOf<T>(choices: readonly Choice<T>[]): Item<T>[] {
  return choices.flatMap(({ value, label, description, detail, icon, picked, section }) => [
    ...(section === undefined ? [] : [{ value, label: section, kind: vscode.QuickPickItemKind.Separator }]),
    {
      value,
      picked,
      label: (icon ? `$(${icon}) ` : '') + plain(label),
      description: description && plain(description),
      detail: detail && plain(detail),
    },
  ]);
}

const listOptions = (title: string, placeHolder?: string) => ({
  title,
  placeHolder,
  matchOnDescription: true,
  ignoreFocusOut: true,
});

export async function pickOne<T>(title: string, choices: readonly Choice<T>[], hint?: string): Promise<T> {
  return answered(await vscode.window.showQuickPick(itemsOf(choices), listOptions(title, hint))).value;
}

export async function pickMany<T>(title: string, choices: readonly Choice<T>[], hint?: string): Promise<T[]> {
  const picked = await vscode.window.showQuickPick(itemsOf(choices), {
    ...listOptions(title, hint),
    canPickMany: true,
  });
  return answered(picked).map(({ value }) => value);
}

/** Asks in a dialog, and returns the value of the button that was pressed. */
export async function decide<T>(
  question: Diagnostic,
  detail: Diagnostic | undefined,
  buttons: Record<string, T>,
): Promise<T> {
  const options = { modal: true, detail: detail && plain(word(detail)) };
  const pressed = await vscode.window.showWarningMessage(plain(word(question)), options, ...Object.keys(buttons));
  return buttons[answered(pressed)];
}

/** @param parse Throws if the text is invalid. The error's message is shown as the user types. */
export async function enter<T>(title: string, prompt: string, value: string, parse: (text: string) => T): Promise<T> {
  const validateInput = (text: string): string | undefined => {
    try {
      parse(text);
      return undefined;
    } catch (error) {
      return plain(messageOf(error));
    }
  };
  const options = { title, prompt: plain(prompt), value, validateInput, ignoreFocusOut: true };
  return parse(answered(await vscode.window.showInputBox(options)));
}
