import { stat } from 'node:fs/promises';
import type * as vscode from 'vscode';
import type { App } from '../app';
import { findData } from '../data-file';
import { REPORT_SUFFIX } from '../runs/run-folder';
import { runJob } from '../thread/run-job';
import type { Summary } from '../thread/snapshot';
import type { Listing } from '../thread/stored';
import { findInWorkspace } from '../ui/files';

/** A run or a report file, as the Reports view lists it. */
export type ListedRun = { readonly file: string; readonly inWorkspace: boolean } & Listing;

export type DataState = 'changed' | 'missing';

/** Finds the reports that belong to this window, and what has become of their data. */
export class Entries {
  private readonly listings: FileFacts<Listing>;
  private readonly hashes: FileFacts<string | null>;

  private found?: Promise<vscode.Uri[]>;

  constructor(private readonly app: App) {
    this.listings = new FileFacts(app.context, 'listings', (paths) => runJob('list', { paths }));
    this.hashes = new FileFacts(app.context, 'hashes', (paths) => runJob('hash', { paths }));
  }

  /** Makes the next listing search the workspace again. */
  forgetSearch(): void {
    this.found = undefined;
  }

  /** Lists the running and the saved runs, newest first. */
  async all(): Promise<ListedRun[]> {
    const { runs } = this.app;
    const live = [...runs.live.values()].map(({ file, summary }) => ({ file, summary, inWorkspace: false }));
    const found = await (this.found ??= findInWorkspace(`**/*${REPORT_SUFFIX}`));
    const files = [...(await runs.folder.files()), ...found.map(({ fsPath }) => fsPath)];
    const listings = await this.listings.of(files.filter((file) => !live.some((run) => run.file === file)));
    const stored = [...listings].map(([file, listing]): ListedRun => {
      const entry = { ...listing, file, inWorkspace: !runs.folder.holds(file) };
      const abandoned = 'summary' in listing && listing.summary.status === 'running' && !runs.isRunning(file);
      return abandoned ? { ...entry, summary: { ...listing.summary, status: 'stopped' } } : entry;
    });
    const timeOf = (entry: ListedRun): string => ('summary' in entry ? entry.summary.createdAt : '');
    return [...live, ...stored].sort((a, b) => timeOf(b).localeCompare(timeOf(a)));
  }

  /** Finds the report files whose data has changed or gone missing. It hashes the data, so it can be slow. */
  async dataStates(entries: readonly ListedRun[]): Promise<Map<string, DataState>> {
    const uses = await Promise.all(
      entries.flatMap((entry) =>
        ('summary' in entry ? savedSources(entry.summary) : []).map(async (source) => ({
          report: entry.file,
          sha256: source.sha256,
          path: await findData(source, entry.file),
        })),
      ),
    );
    const hashes = await this.hashes.of(uses.flatMap(({ path }) => path ?? []));
    const states = new Map<string, DataState>();
    for (const { report, sha256, path } of uses) {
      if (path === undefined) states.set(report, 'missing');
      else if (hashes.get(path) !== sha256) states.set(report, 'changed');
    }
    return states;
  }
}

function savedSources({ sources, status }: Summary): Summary['sources'] {
  return status === 'running' ? [] : sources.filter(({ path, sha256 }) => path !== undefined && sha256 !== undefined);
}

type Known<Fact> = [path: string, entry: { stamp: string; fact: Fact }][];

/** Caches one slow result per file, such as its hash. An entry survives restarts and lasts until the file changes. */
class FileFacts<Fact> {
  private previous: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly key: string,
    private readonly workOut: (paths: string[]) => Promise<Fact[]>,
  ) {}

  /** Returns the facts of those `paths` that exist. Files that are not in `paths` may be dropped from the cache. */
  of(paths: readonly string[]): Promise<Map<string, Fact>> {
    // Calls run one after another, so that a burst of them computes each fact only once.
    const facts = this.previous.then(() => this.update([...new Set(paths)]));
    this.previous = facts.catch(() => undefined);
    return facts;
  }

  private async update(paths: string[]): Promise<Map<string, Fact>> {
    const { workspaceState, extension } = this.context;
    const { version } = extension.packageJSON as { version: string };
    const known = new Map(workspaceState.get<Known<Fact>>(this.key));
    const current: Known<Fact> = [];
    const stale: { path: string; stamp: string }[] = [];
    const stats = await Promise.all(paths.map((path) => stat(path).catch(() => undefined)));
    for (const [i, found] of stats.entries()) {
      if (!found?.isFile()) continue;
      const stamp = [version, found.size, found.mtimeMs, found.ctimeMs].join();
      const entry = known.get(paths[i]);
      if (entry?.stamp === stamp) current.push([paths[i], entry]);
      else stale.push({ path: paths[i], stamp });
    }
    if (stale.length > 0) {
      const facts = await this.workOut(stale.map(({ path }) => path));
      stale.forEach(({ path, stamp }, i) => current.push([path, { stamp, fact: facts[i] }]));
      await workspaceState.update(this.key, current);
    }
    return new Map(current.map(([path, { fact }]) => [path, fact]));
  }
}
