import { join } from 'node:path';
import * as vscode from 'vscode';
import { log } from '../ui/notify';
import { EngineProcess, type JobWatcher } from './engine';
import type { EditorJob, JobInput, JobOutput } from './jobs';

/** The newest takes the jobs. Any others are retired, and are finishing theirs. */
const processes = new Set<EngineProcess>();

/** Runs a job in the engine's process, which is started if there is none. */
export async function runJob<Name extends EditorJob>(
  name: Name,
  input: JobInput<Name>,
  watcher: JobWatcher = {},
): Promise<JobOutput<Name>> {
  const threads = vscode.workspace.getConfiguration('evenkeel').get<number>('threads') || undefined;
  try {
    watcher.signal?.throwIfAborted();
    const engine = [...processes].find(({ takesJobs }) => takesJobs) ?? startEngine();
    return (await engine.run({ name, input, threads }, watcher)) as JobOutput<Name>;
  } catch (error) {
    throw watcher.signal?.aborted ? new vscode.CancellationError() : error;
  }
}

function startEngine(): EngineProcess {
  const engine = new EngineProcess(join(__dirname, 'extension-engine.js'), (text) => log.error(text));
  processes.add(engine);
  void engine.ended.then(() => processes.delete(engine));
  return engine;
}

/** Stops every job when the window closes. */
export async function stopAllJobs(): Promise<void> {
  await Promise.all([...processes].map((engine) => engine.stop(new vscode.CancellationError())));
}
