// The commands that export a report, save a chart or copy the command line of a run.
import { basename } from 'node:path';
import * as vscode from 'vscode';
import { metricCatalog, metricIds, type MetricId } from '../../engine/metrics/catalog';
import { saveFile } from '../../io/save';
import { exportFormats, formatsFor, type ExportFormat } from '../../protocol/page';
import type { App } from '../app';
import { REPORT_SUFFIX } from '../runs/run-folder';
import { runJob } from '../thread/run-job';
import type { Summary } from '../thread/snapshot';
import type { Address } from '../thread/stored';
import { pickOne } from '../ui/ask';
import { chooseDestination, stemOf } from '../ui/files';
import { inform, openAction, withNotification } from '../ui/notify';

const suffixes: Record<ExportFormat, string> = {
  html: '-report.html',
  markdown: '-report.md',
  csv: '-table.csv',
  latex: '-table.tex',
  json: REPORT_SUFFIX,
};

export async function chooseAndExport(app: App, address: Address): Promise<void> {
  const { kind } = await app.runs.summaryOf(address);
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
  const stem = summary.kind === 'study' ? 'study' : stemOf(summary.sources[0].name);
  const out = await chooseDestination(
    `Export as ${exportFormats[format].name}`,
    placeOf(summary),
    stem + suffixes[format],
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

export async function copyCommand(address: Address): Promise<void> {
  const { command, unsaved } = await runJob('command', { address });
  await vscode.env.clipboard.writeText(command);
  if (unsaved) inform('Copied the command. This run read unsaved text, so save that first.', {}, 'warning');
  else inform('Copied the command that reproduces this run.');
}

/**
 * The file or folder beside which an export is offered. For a study it is the data's folder, where the workspace
 * allows, because a CSV saved inside that folder would be read as a data set by the next study.
 */
function placeOf({ kind, sources }: Summary): vscode.Uri | undefined {
  const path = sources.at(0)?.path;
  const data = path === undefined ? undefined : vscode.Uri.file(path);
  if (!data || kind === 'report') return data;
  const folder = vscode.Uri.joinPath(data, '..');
  return vscode.workspace.getWorkspaceFolder(vscode.Uri.joinPath(folder, '..')) ? folder : data;
}

function inputsOf({ sources, options }: Summary, { file }: Address): (string | undefined)[] {
  return [file, options.test, ...sources.map(({ path }) => path)];
}
