// The life of the engine's process. Desktop VS Code gives all extensions one 4 GB heap, so jobs run outside it.
import { machineMemory } from '../../io/limits';
import { removeDrafts } from '../../io/save';
import type { Progress } from '../../jobs/control';
import { childProcess, Remote } from '../../runtime/thread';
import type { JobEvent, JobRequest } from './jobs';
import type { Update } from './snapshot';

const IDLE_MS = 120_000;
/** How long a cancelled job has to end by itself. */
const GRACE_MS = 1000;
/** Threads free shared memory late, so a process that has grown past this share of the machine's is not kept. */
const KEPT_SHARE = 1 / 8;

export interface JobWatcher {
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
  readonly onUpdate?: (update: Update) => void;
}

/** One child process, which takes jobs until it is idle, dies or has to be retired. */
export class EngineProcess {
  private readonly remote: Remote<JobRequest, JobEvent>;
  /** The files that its jobs write, beside which a crash may leave a draft. */
  private readonly outputs = new Set<string>();
  private awaitedJobs = 0;
  /** A retired process gets no new jobs, and ends as soon as those that are still wanted have finished. */
  private retired = false;
  private idleTimer?: NodeJS.Timeout;
  /** Resolves when the process has ended and the drafts that it left are removed. */
  readonly ended: Promise<unknown>;

  constructor(script: string, log: (text: string) => void) {
    const endpoint = childProcess(script, log);
    this.remote = new Remote(endpoint);
    this.ended = endpoint.lost.then(() => Promise.all([...this.outputs].map((out) => removeDrafts(out, endpoint.id!))));
  }

  get takesJobs(): boolean {
    return !this.retired && !this.remote.ended;
  }

  async run(request: JobRequest, watcher: JobWatcher): Promise<unknown> {
    clearTimeout(this.idleTimer);
    this.awaitedJobs++;
    try {
      return await this.call(request, watcher);
    } finally {
      if (--this.awaitedJobs === 0 && this.takesJobs) this.idleTimer = setTimeout(() => void this.stop(), IDLE_MS);
      else if (this.awaitedJobs === 0) await this.stop();
    }
  }

  /** @param reason The error for the jobs that are under way. */
  async stop(reason?: unknown): Promise<void> {
    clearTimeout(this.idleTimer);
    await this.remote.close(reason);
    await this.ended;
  }

  /** Gives up on a job that does not answer its cancellation. Killing the process at once would lose the other jobs. */
  private call(request: JobRequest, { signal, onProgress, onUpdate }: JobWatcher): Promise<unknown> {
    let abandoned = false;
    const onEvent = (event: JobEvent): void => {
      if (abandoned) return;
      if ('progress' in event) onProgress?.(event.progress);
      else if ('update' in event) onUpdate?.(event.update);
      else this.retired ||= event.residentBytes > KEPT_SHARE * machineMemory();
    };
    const { out } = request.input as { out?: string };
    if (out !== undefined) this.outputs.add(out);
    return new Promise((resolve, reject) => {
      let grace: NodeJS.Timeout | undefined;
      const abandon = (): void => {
        abandoned = this.retired = true;
        reject(signal?.reason as Error);
      };
      const startGrace = (): void => void (grace = setTimeout(abandon, GRACE_MS));
      signal?.addEventListener('abort', startGrace);
      void this.remote
        .call(request, { signal, onEvent })
        .then(resolve, reject)
        .finally(() => {
          signal?.removeEventListener('abort', startGrace);
          clearTimeout(grace);
        });
    });
  }
}
