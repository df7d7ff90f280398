import { stat } from 'node:fs/promises';
import type * as vscode from 'vscode';

type Known<Fact> = [path: string, entry: { stamp: string; fact: Fact }][];

/** Something slow to work out about files, kept across restarts for as long as each file is unchanged. */
export class FileFacts<Fact> {
  private previous: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly key: string,
    private readonly workOut: (paths: string[]) => Promise<Fact[]>,
  ) {}

  /** The facts of those `paths` that exist. Facts of any other file are forgotten. */
  of(paths: readonly string[]): Promise<Map<string, Fact>> {
    // In turn, so that a burst of calls works each fact out once.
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
