// The entry point of the process that does the extension's jobs.
import { throttled } from '../../jobs/control';
import { keepWorkersWarm } from '../../runtime/spare-workers';
import { serve } from '../../runtime/thread';
import { jobs, type JobEvent, type JobRequest } from './jobs';

/** Progress is throttled because each message makes the extension host call the window's process. */
const PROGRESS_INTERVAL_MS = 100;
/** When the extension host has gone, the cancelled jobs have this long to remove their drafts. */
const FAREWELL_MS = 1000;

keepWorkersWarm();
process.on('disconnect', () => setTimeout(() => process.exit(), FAREWELL_MS));

serve<JobRequest, JobEvent>(async ({ name, input, threads }, { signal, emit }) => {
  const onProgress = throttled(PROGRESS_INTERVAL_MS, (progress) => emit({ progress }));
  try {
    return await jobs[name](input as never, { threads, signal, onProgress }, (update) => emit({ update }));
  } finally {
    emit({ residentBytes: process.memoryUsage.rss() });
  }
});
