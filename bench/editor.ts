// `npm run bench:editor [-- DATA]`: what a person waits for in a real VS Code. Without DATA, the sample only.
import { copyFileSync, cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { Command } from 'commander';
import { projectRoot } from '../test/support/code-server';
import { startVsCode } from '../test/support/vscode';
import type { Workbench } from '../test/support/workbench';
import * as person from './editor/actions';
import { buildStallProbe } from './editor/stalls';
import { seconds, table } from './support/markdown';
import { writeResult } from './support/results';
import { tablePath } from './support/tables';

const SAMPLE = 'sample.csv';
const LARGE = 'large.csv';
const STUDY = 'study';
/** VS Code's own extensions hold the host's thread while they start. */
const STARTUP_MS = 15_000;

/** @returns The tables to evaluate, smallest first. */
function fillWorkspace(workspace: string, data: string | undefined): string[] {
  mkdirSync(workspace);
  copyFileSync(join(projectRoot, 'samples', 'machine-failures.csv'), join(workspace, SAMPLE));
  if (data === undefined) return [SAMPLE];
  copyFileSync(join(data, 'uci', 'mammography.csv'), join(workspace, 'mammography.csv'));
  const large = readFileSync(tablePath({ data }, 'large'), 'utf8');
  // Its fold column, the last but one, is for the peers.
  writeFileSync(join(workspace, LARGE), large.replace(/,[^,\n]*(,[^,\n]*)$/gm, '$1'));
  for (const folder of ['keel', 'uci']) cpSync(join(data, folder), join(workspace, STUDY), { recursive: true });
  return [SAMPLE, 'mammography.csv', LARGE];
}

async function measure(window: Workbench, files: string[], longestStall: (since: number) => number): Promise<string> {
  await pause(STARTUP_MS);
  const rows: string[][] = [];
  let since = Date.now();
  const record = (what: string, figure: string): void => {
    rows.push([what, figure, `${longestStall(since) || '< 10'} ms`]);
    console.error(rows.at(-1)?.join('  '));
    since = Date.now();
  };
  const inSeconds = (ms: number): string => `${seconds(ms / 1000)} s`;

  await window.command('EvenKeel: Refresh Reports');
  record('Activation', `${await person.activation(window)} ms`);
  // VS Code's first webview in a new profile installs a service worker, which is not what people usually wait for.
  for (const [i, file] of [SAMPLE, ...files].entries()) {
    const { first, finished } = await person.evaluate(window, file);
    const which = `\`${file}\`${i === 0 ? ', in a new profile' : ''}`;
    record(`${which}: Enter to first result, and to the end`, `${inSeconds(first)}, ${inSeconds(finished)}`);
  }
  record('Opening a saved report', inSeconds(await person.reopen(window)));
  record('Dragging the threshold', `${(await person.dragThreshold(window)).toFixed(0)} frames a second`);
  if (files.includes(LARGE)) {
    record(`Cancelling \`${LARGE}\``, inSeconds(await person.cancel(window, LARGE)));
    record('A study of the 25 sets', inSeconds(await person.study(window, STUDY)));
  }
  return table(['What', 'Time', 'Longest stall of the extension host'], rows);
}

async function main(data: string | undefined): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), 'evenkeel-bench-'));
  const [workspace, probe] = [join(scratch, 'workspace'), join(scratch, 'probe')];
  const files = fillWorkspace(workspace, data && resolve(process.env.INIT_CWD ?? '.', data));
  const longestStall = buildStallProbe(probe);
  const vscode = await startVsCode({ otherExtension: probe });
  try {
    const markdown = await measure(await vscode.open(workspace), files, longestStall);
    console.log(markdown);
    // The sample alone gives part of the table, which must not replace the whole.
    if (data !== undefined) writeResult('editor', 'npm run bench:editor -- DATA', markdown);
  } finally {
    await vscode.stop();
    rmSync(scratch, { recursive: true });
  }
}

void new Command().argument('[data]', 'the folder that holds keel/ and uci/').action(main).parseAsync();
