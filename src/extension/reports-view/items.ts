import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';
import { flagOf } from '../../protocol/command-line';
import { describeOption } from '../../protocol/option-text';
import { optionsOf, type EvaluateOptions } from '../../protocol/run-options';
import type { Summary } from '../engine-process/snapshot';
import { describeSets } from '../report-editor/tabs';
import { isSample, stemOf } from '../ui/files';
import type { DataState, ListedRun } from './entries';

/** A heading of the view: for one data file, the studies, the unreadable reports or the runs of other folders. */
export interface Group {
  readonly id: string;
  readonly name: string;
  readonly path?: string;
  readonly children: Row[];
}

export type Row = Group | ListedRun;

const FOREIGN = 'foreign';

export function treeOf(entries: readonly ListedRun[]): Group[] {
  const others = groupsOf(entries.filter(({ foreign }) => foreign)).map((group) => ({
    ...group,
    id: `${group.id}:${FOREIGN}`,
  }));
  const own = groupsOf(entries.filter(({ foreign }) => !foreign));
  return others.length > 0 ? [...own, { id: FOREIGN, name: 'Runs from other folders', children: others }] : own;
}

function groupsOf(entries: readonly ListedRun[]): Group[] {
  const groups = new Map<string, Group>();
  for (const entry of entries) {
    const heading = headingOf(entry);
    const group = groups.get(heading.id) ?? { ...heading, children: [] };
    group.children.push(entry);
    groups.set(group.id, group);
  }
  return [...groups.values()];
}

function headingOf(entry: ListedRun): Omit<Group, 'children'> {
  if ('damage' in entry) return { id: 'damaged', name: 'Unreadable reports' };
  if (entry.summary.kind === 'study') return { id: 'studies', name: 'Studies' };
  const [{ name, path: recorded }] = entry.summary.sources;
  const path = entry.dataPath ?? recorded;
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
    collapsibleState: vscode.TreeItemCollapsibleState[id === FOREIGN ? 'Collapsed' : 'Expanded'],
  };
}

/** @param siblings The runs under the same heading. */
export function entryItem(
  entry: ListedRun,
  siblings: readonly Summary[],
  data: Iterable<DataState> = [],
): vscode.TreeItem {
  const common = { id: entry.file, command: { command: 'evenkeel.open', title: 'Open Report', arguments: [entry] } };
  if ('damage' in entry) {
    const label = entry.inWorkspace ? basename(entry.file) : 'A saved run';
    return { ...common, label, tooltip: entry.damage, iconPath: warning('error'), contextValue: 'damaged' };
  }
  const { summary } = entry;
  const mark = marksOf(summary, data).join(', ');
  const details = detailsOf(summary, siblings);
  const place = entry.inWorkspace ? vscode.workspace.asRelativePath(entry.file) : undefined;
  return {
    ...common,
    label: labelOf(summary),
    description: [mark, details, place].filter(Boolean).join(' · '),
    tooltip: [labelOf(summary), summary.headline, details, mark && `(${mark})`, place].filter(Boolean).join('\n'),
    iconPath: iconOf(summary, mark),
    contextValue: summary.status === 'running' ? 'running' : summary.kind,
  };
}

/** All studies share one heading, so a study is labelled with its files. */
export function labelOf(summary: Summary): string {
  return summary.title ?? (summary.kind === 'study' ? describeSets(summary.sources) : outcomeOf(summary));
}

function outcomeOf({ kind, best, status, holdsUp }: Summary): string {
  if (kind === 'check') return `Check: ${holdsUp ? 'holds up' : holdsUp === false ? 'fails' : 'cannot tell'}`;
  return best ?? (status === 'running' ? 'Running…' : 'No results');
}

/** @param others The runs that it should be told apart from. */
export function detailsOf(summary: Summary, others: readonly Summary[] = []): string {
  const { kind, title, options, createdAt, model } = summary;
  const time = new Date(createdAt);
  const today = time.toDateString() === new Date().toDateString();
  const when = time.toLocaleString(vscode.env.language, {
    timeStyle: 'short',
    dateStyle: today ? undefined : 'medium',
  });
  const own = distinctOptions(
    options,
    others.filter((other) => other.kind === kind).map((other) => other.options),
  );
  return [(title || kind === 'study') && outcomeOf(summary), model && stemOf(model.name), ...own, when]
    .filter(Boolean)
    .join(' · ');
}

/** In words, the options that a run sets and that some of the others do not share. */
function distinctOptions(options: EvaluateOptions, others: readonly EvaluateOptions[]): string[] {
  return optionsOf('evaluate').flatMap((name) => {
    const value = describeOption(name, options);
    const differs = (other: EvaluateOptions): boolean => describeOption(name, other) !== value;
    // Every run in the editor measures importance, which changes no score.
    if (name === 'importance' || !differs({}) || !others.some(differs)) return [];
    return `${flagOf(name).slice('--'.length)}: ${name === 'test' ? basename(value) : value}`;
  });
}

function marksOf({ status, hasLeakage }: Summary, data: Iterable<DataState>): string[] {
  return [...(status === 'stopped' ? ['stopped'] : []), ...data, ...(hasLeakage ? ['give-away'] : [])];
}

const warning = (icon: string) => new vscode.ThemeIcon(icon, new vscode.ThemeColor('list.warningForeground'));

function iconOf({ kind, status, holdsUp }: Summary, mark: string): vscode.ThemeIcon {
  if (status === 'running') return new vscode.ThemeIcon('loading~spin');
  if (mark || holdsUp === false) return warning('warning');
  return new vscode.ThemeIcon(kind !== 'check' ? 'graph' : holdsUp ? 'pass' : 'question');
}
