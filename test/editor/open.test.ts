import { spawn } from 'node:child_process';
import { EventEmitter } from 'node:events';
import { expect, it, vi } from 'vitest';
import * as vscode from 'vscode';
import { openAction } from '../../src/extension/ui/open';
import { pretendPlatform } from '../support/platform';

vi.mock('vscode', () => ({ env: { openExternal: vi.fn() }, Uri: { file: (path) => path } }));
vi.mock('node:child_process', () => ({
  spawn: vi.fn(() => {
    const child = new EventEmitter();
    setImmediate(() => child.emit('spawn'));
    return child;
  }),
}));

it('opens a Windows path that is not ASCII without `openExternal`, which cannot', async () => {
  pretendPlatform('win32');
  await openAction('C:\\Users\\Zoë\\a,b.html').Open();
  await openAction('C:\\Users\\Zoe\\a.html').Open();
  expect(spawn).toHaveBeenCalledExactlyOnceWith(
    expect.stringMatching(/\\explorer\.exe$/),
    ['"C:\\Users\\Zoë\\a,b.html"'],
    expect.objectContaining({ windowsVerbatimArguments: true }),
  );
  expect(vscode.env.openExternal).toHaveBeenCalledExactlyOnceWith('C:\\Users\\Zoe\\a.html');
});
