import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';
import { countOf } from '../../diagnostics/wording';
import type { Summary } from '../thread/snapshot';
import { isSample } from '../ui/files';
import type { DataState, ListedRun } from './entries';

/** A top-level node of the view. It holds the runs on one data file, all the studies, or the unreadable reports. */
export interface Group {
  readonly id: string;
  readonly name: string;
  readonly path?: string;
  readonly entries: ListedRun[];
}

export function groupsOf(entries: readonly ListedRun[]): Group[] {
  const groups = new Map<string, Group>();
  for (const entry of entries) {
    const heading = headingOf(entry);
    const group = groups.get(heading.id) ?? { ...heading, entries: [] };
    group.entries.push(entry);
    groups.set(group.id, group);
  }
  return [...groups.values()];
}

function headingOf(entry: ListedRun): Omit<Group, 'entries'> {
  if ('damage' in entry) return { id: 'damaged', name: 'Unreadable reports' };
  if (entry.summary.kind === 'study') return { id: 'studies', name: 'Studies' };
  const [{ name, path }] = entry.summary.sources;
  return { id: `data:${path === undefined ? name : vscode.Uri.file(path).fsPath}`, name, path };
}

// Labels and tooltips are strings, never MarkdownString, so that markup in a name stays text.

export function groupItem({ id, name, path }: Group): vscode.TreeItem {
  const folder = path && (isSample(path) ? 'the sample' : dirname(vscode.workspace.asRelativePath(path)));
  return {
    id,
    label: name,
    description: folder === '.' ? undefined : folder,
    tooltip: path ?? name,
    iconPath: new vscode.ThemeIcon(id.startsWith('data:') ? 'table' : 'library'),
    collapsibleState: vscode.TreeItemCollapsibleState.Expanded,
  };
}

export function entryItem(entry: ListedRun, data: DataState | undefined): vscode.TreeItem {
  const common = { id: entry.file, command: { command: 'evenkeel.open', title: 'Open Report', arguments: [entry] } };
  if ('damage' in entry) {
    const label = entry.inWorkspace ? basename(entry.file) : 'A saved run';
    return { ...common, label, tooltip: entry.damage, iconPath: warning('error'), contextValue: 'damaged' };
  }
  const { summary } = entry;
  const mark = markOf(summary, data);
  const place = entry.inWorkspace ? vscode.workspace.asRelativePath(entry.file) : undefined;
  return {
    ...common,
    label: labelOf(summary),
    description: [mark, detailsOf(summary), place].filter(Boolean).join(' · '),
    tooltip: [labelOf(summary), summary.headline, mark && `(${mark})`, place].filter(Boolean).join('\n'),
    iconPath: iconOf(summary, mark),
    contextValue: summary.status === 'running' ? 'running' : summary.kind,
  };
}

export function labelOf({ title, best, status }: Summary): string {
  return title ?? best ?? (status === 'running' ? 'Running…' : 'No results');
}

export function detailsOf({ kind, title, best, sources, createdAt }: Summary): string {
  const time = new Date(createdAt);
  const today = time.toDateString() === new Date().toDateString();
  const when = time.toLocaleString(vscode.env.language, today ? { timeStyle: 'short' } : { dateStyle: 'medium' });
  return [title && best, kind === 'study' && countOf(sources.length, 'file'), when].filter(Boolean).join(' · ');
}

function markOf({ status, sources, hasLeakage }: Summary, data: DataState | undefined): string | undefined {
  if (data === 'changed') return sources.some(({ unsaved }) => unsaved) ? 'unsaved edits' : 'data changed';
  if (data === 'missing') return 'data not found';
  if (status === 'stopped') return 'stopped';
  return hasLeakage ? 'give-away' : undefined;
}

const warning = (icon: string) => new vscode.ThemeIcon(icon, new vscode.ThemeColor('list.warningForeground'));

function iconOf({ status }: Summary, mark: string | undefined): vscode.ThemeIcon {
  if (status === 'running') return new vscode.ThemeIcon('loading~spin');
  return mark ? warning('warning') : new vscode.ThemeIcon('graph');
}
