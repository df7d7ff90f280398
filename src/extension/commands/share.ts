import { basename } from 'node:path';
import * as vscode from 'vscode';
import { metricCatalog, metricIds, type MetricId } from '../../engine/evaluation/metric-catalog';
import type { ExportFormat } from '../../formats/export';
import { saveFile } from '../../formats/save';
import type { App } from '../app';
import { REPORT_SUFFIX } from '../runs/run-folder';
import { runJob } from '../thread/run-job';
import type { Summary } from '../thread/snapshot';
import type { Address } from '../thread/stored';
import { pickOne } from '../ui/ask';
import { chooseDestination } from '../ui/files';
import { inform, openAction } from '../ui/notify';
import { withNotification } from '../ui/progress';
import { stemOf } from '../ui/text';

const formats: Record<ExportFormat, { label: string; description: string; suffix: string; studyOnly?: true }> = {
  html: { label: 'HTML', description: 'One page that opens in any browser', suffix: '-report.html' },
  markdown: { label: 'Markdown', description: 'The findings and the table', suffix: '-report.md' },
  json: { label: 'JSON', description: 'The report file, which EvenKeel reopens', suffix: REPORT_SUFFIX },
  csv: { label: 'CSV', description: 'The table, for a spreadsheet', suffix: '-table.csv', studyOnly: true },
  latex: { label: 'LaTeX', description: 'The table, for a paper', suffix: '-table.tex', studyOnly: true },
};
export const exportFormats = Object.keys(formats) as ExportFormat[];

export async function chooseAndExport(app: App, address: Address): Promise<void> {
  const isStudy = (await app.runs.summaryOf(address)).kind === 'study';
  const offered = exportFormats.filter((id) => isStudy || !formats[id].studyOnly);
  const format = await pickOne(
    'Export as',
    offered.map((value) => ({ value, ...formats[value] })),
  );
  const metrics = metricIds.map((value) => ({ value, label: metricCatalog[value].name }));
  const oneMetric = isStudy && format !== 'html' && format !== 'json';
  await exportReport(app, address, format, oneMetric ? await pickOne('Which metric?', metrics) : undefined);
}

export async function exportReport(app: App, address: Address, format: ExportFormat, metric?: MetricId): Promise<void> {
  const summary = await app.runs.summaryOf(address);
  const { label, suffix } = formats[format];
  const stem = summary.kind === 'study' ? 'study' : stemOf(summary.sources[0].name);
  const out = await chooseDestination(`Export as ${label}`, placeOf(summary), stem + suffix);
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

/** Files are offered a place beside the data, or beside a study's folder, so as not to join its next run. */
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
