// The commands that export a report, save a chart or copy the command line of a run.
import { basename, join } from 'node:path';
import * as vscode from 'vscode';
import { warning, word } from '../../diagnostics/diagnostic';
import { metricCatalog, metricIds, type MetricId } from '../../engine/metrics/catalog';
import { saveFile } from '../../io/save';
import { commandWords, electronCommand, flagsFor, type Shell } from '../../protocol/command-line';
import { exportFormats, formatsFor, type ExportFormat } from '../../protocol/page';
import type { App } from '../app';
import { runJob } from '../engine-process/run-job';
import type { Summary } from '../engine-process/snapshot';
import type { Address } from '../engine-process/stored';
import { changedAmong, findAll } from '../recorded-files';
import { REPORT_SUFFIX } from '../runs/run-folder';
import { hasUnsavedEdits } from '../source';
import { pickOne } from '../ui/ask';
import { chooseDestination, stemOf } from '../ui/files';
import { inform, withNotification } from '../ui/notify';
import { openAction } from '../ui/open';

const suffixes: Record<ExportFormat, string> = {
  html: '-report.html',
  summary: '-summary.html',
  markdown: '-report.md',
  csv: '-table.csv',
  latex: '-table.tex',
  json: REPORT_SUFFIX,
};

export async function chooseAndExport(app: App, address: Address): Promise<void> {
  const kind = address.beside === undefined ? (await app.runs.summaryOf(address)).kind : 'comparison';
  const format = await pickOne(
    'Export as',
    formatsFor(kind).map((value) => ({ ...exportFormats[value], value, label: exportFormats[value].name })),
  );
  const metrics = metricIds.map((value) => ({ value, label: metricCatalog[value].name }));
  const oneMetric = kind === 'study' && format !== 'html' && format !== 'json';
  await exportReport(app, address, format, oneMetric ? await pickOne('Which metric?', metrics) : undefined);
}

export async function exportReport(app: App, address: Address, format: ExportFormat, metric?: MetricId): Promise<void> {
  const summary = await app.runs.summaryOf(address);
  const stem =
    summary.kind === 'study' ? 'study' : stemOf(summary.sources[0].name) + (summary.kind === 'check' ? '-check' : '');
  const out = await chooseDestination(
    `Export as ${exportFormats[format].name}`,
    placeOf(summary),
    address.beside === undefined ? stem + suffixes[format] : `${stem}-comparison.html`,
  );
  const input = { address, format, metric, out, inputs: inputsOf(summary, address) };
  await withNotification(`Exporting ${basename(out)}`, (watcher) => runJob('export', input, watcher));
  inform(`Saved ${basename(out)}.`, openAction(out));
}

export async function saveChart(
  app: App,
  address: Address,
  chart: { fileName: string; base64: string },
): Promise<void> {
  const summary = await app.runs.summaryOf(address);
  const out = await chooseDestination('Save the chart', placeOf(summary), chart.fileName);
  await saveFile(out, Buffer.from(chart.base64, 'base64'), { force: true, inputs: inputsOf(summary, address) });
  inform(`Saved ${basename(out)}.`, openAction(out));
}

/** Copying runs nothing, so it warns of data that is no longer the run's and does not ask. */
export async function copyCommand(app: App, address: Address): Promise<void> {
  const summary = await app.runs.summaryOf(address);
  const { sources, test, model, past } = summary;
  const inputs = [model, ...sources, test, past].filter((file) => file !== undefined);
  const found = await findAll(inputs, address.file);
  const onDisk = found.map((uri) => (uri?.scheme === 'file' ? uri : undefined));
  const paths = inputs.map(({ name, path }, i) => onDisk[i]?.fsPath ?? path ?? `./${name}`);
  const words = wordsOf(summary, paths);
  // The extension installs no `evenkeel`, so the command runs the bundled one with the editor's own Node.
  const program = [process.execPath, join(__dirname, 'cli.js')];
  await vscode.env.clipboard.writeText(electronCommand([...program, ...words], terminalShell()));

  if (onDisk.some((uri) => !uri || hasUnsavedEdits(uri))) {
    return inform('Copied the command. It reads from the disk, so save the data there first.', {}, 'warning');
  }
  const names = (await changedAmong(inputs, found)).map(({ name }) => name);
  if (names.length === 0) inform('Copied the command that reproduces this run.');
  else inform(`Copied the command, but ${word(warning('files-changed', { names }))}`, {}, 'warning');
}

/** @param paths A check's model, then the tables, and then a test file or a check's earlier rows. */
function wordsOf({ kind, sources, test, past, options }: Summary, paths: readonly string[]): string[] {
  if (kind === 'check')
    return ['check', ...paths.slice(0, 2), ...flagsFor(options), ...(past ? ['--past', paths[2]] : [])];
  const job = kind === 'study' ? 'study' : 'evaluate';
  return commandWords(job, paths.slice(0, sources.length), { ...options, test: test && paths.at(-1) });
}

/** The syntax of the user's default terminal. Command Prompt cannot quote every name, so its users get PowerShell's. */
function terminalShell(): Shell | undefined {
  const name = basename(vscode.env.shell, '.exe');
  return name === '' ? undefined : /^(pwsh|powershell|cmd)/i.test(name) ? 'powershell' : 'posix';
}

/** The file beside which an export is offered. */
function placeOf({ sources }: Summary): vscode.Uri | undefined {
  const path = sources.at(0)?.path;
  return path === undefined ? undefined : vscode.Uri.file(path);
}

function inputsOf({ sources, options, model, past }: Summary, { file, beside }: Address): (string | undefined)[] {
  return [file, beside, options.test, model?.path, past?.path, ...sources.map(({ path }) => path)];
}
