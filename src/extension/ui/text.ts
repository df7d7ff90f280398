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
