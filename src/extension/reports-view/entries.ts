import { stat } from 'node:fs/promises';
import * as vscode from 'vscode';
import type { App } from '../app';
import { runJob } from '../engine-process/run-job';
import type { RecordedFile, Summary } from '../engine-process/snapshot';
import type { Listing } from '../engine-process/stored';
import { findFile } from '../recorded-files';
import { REPORT_SUFFIX } from '../runs/run-folder';
import { findInWorkspace } from '../ui/files';

/** A run or a report file, as the Reports view lists it. */
export type ListedRun = Listing & {
  readonly file: string;
  readonly inWorkspace: boolean;
  /** Where its first table is now, if that was found. */
  readonly dataPath?: string;
  /** It was made in a folder that is not open, and its data is not in one that is. */
  readonly foreign?: boolean;
};

/** What has become of a file that a run read. */
export type DataState = `${'data' | 'test file'} ${'changed' | 'not found'}` | 'unsaved edits';

/** Finds the saved runs and the workspace's reports, and what has become of their data. */
export class Entries {
  private readonly listings: FileFacts<Listing>;
  private readonly hashes: FileFacts<string | null>;

  private found?: Promise<vscode.Uri[]>;

  constructor(private readonly app: App) {
    this.listings = new FileFacts(app.context, 'listings', (paths) => runJob('list', { paths }));
    this.hashes = new FileFacts(app.context, 'hashes', (paths) => runJob('hash', { sources: paths }));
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
    const placed = await Promise.all([...live, ...stored].map((entry) => this.withPlace(entry)));
    return placed.sort((a, b) => timeOf(b).localeCompare(timeOf(a)));
  }

  private async withPlace(entry: ListedRun): Promise<ListedRun> {
    const source = 'summary' in entry ? entry.summary.sources.at(0) : undefined;
    const dataPath = source && (await findFile(source, entry.file));
    const dataIsHere = dataPath !== undefined && vscode.workspace.getWorkspaceFolder(vscode.Uri.file(dataPath));
    return {
      ...entry,
      dataPath,
      foreign: !entry.inWorkspace && !this.app.runs.folder.madeHere(entry.file) && !dataIsHere,
    };
  }

  /** Tells what has become of each run's data. That takes hashing it, so it can be slow, and skips foreign runs. */
  async dataStates(entries: readonly ListedRun[]): Promise<Map<string, Set<DataState>>> {
    const uses = await Promise.all(
      entries.flatMap((entry) =>
        ('summary' in entry && !entry.foreign ? inputsOf(entry.summary) : []).map(async (input) => ({
          ...input,
          report: entry.file,
          path: await findFile(input, entry.file),
        })),
      ),
    );
    const hashes = await this.hashes.of(uses.flatMap(({ path }) => path ?? []));
    const states = new Map<string, Set<DataState>>();
    for (const { report, role, sha256, unsaved, path } of uses) {
      const mark = (state: DataState): unknown => states.set(report, new Set(states.get(report)).add(state));
      if (path === undefined) mark(`${role} not found`);
      else if (sha256 !== undefined && hashes.get(path) !== sha256) mark(unsaved ? 'unsaved edits' : `${role} changed`);
    }
    return states;
  }
}

/** The files on the disk that a run which has ended read. */
function inputsOf({ sources, test, status }: Summary): (RecordedFile & { role: 'data' | 'test file' })[] {
  const inputs = [
    ...sources.map((source) => ({ ...source, role: 'data' as const })),
    ...(test ? [{ ...test, role: 'test file' as const }] : []),
  ];
  return status === 'running' ? [] : inputs.filter(({ path }) => path !== undefined);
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
