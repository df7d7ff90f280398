import type { Progress } from '../../jobs/job';
import type { TaskReply } from '../../jobs/task-messages';
import type { Jobs } from './jobs';
import type { Update } from './publish';

export type JobName = keyof Jobs;
export type JobInput<Name extends JobName> = Parameters<Jobs[Name]>[0];
export type JobOutput<Name extends JobName> = Awaited<ReturnType<Jobs[Name]>>;

/** A thread does one job, given as its `workerData`. The only message that it is ever sent means "cancel". */
export interface JobRequest {
  readonly name: JobName;
  readonly input: unknown;
  readonly threads?: number;
}

export type FromThread = { readonly progress: Progress } | { readonly update: Update } | TaskReply;
