// The entry point of a thread that does one job for the extension.
import { throttled } from '../../jobs/control';
import { serve } from '../../runtime/thread';
import { jobs, type JobEvent, type JobRequest } from './jobs';

/** Progress is throttled because each message makes the extension host call the window's process. */
const PROGRESS_INTERVAL_MS = 100;

serve<JobRequest, JobEvent>(({ name, input, threads }, { signal, emit }) => {
  const onProgress = throttled(PROGRESS_INTERVAL_MS, (progress) => emit({ progress }));
  return jobs[name](input as never, { threads, signal, onProgress }, (update) => emit({ update }));
});
