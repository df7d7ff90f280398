import type { Report, Study } from '../../protocol/report/report';
import { pack, snapshotOf, type Snapshot } from './snapshot';

type Document = Report | Study;

/** A run as it stands. The host saves it, since a job's thread can be too busy to, or be stopped halfway. */
export interface Update extends Snapshot {
  readonly fileContent: Uint8Array;
}

/** Each update is followed by a pause that grows with its size, so that a large study is not mostly spent on them. */
const BYTES_PER_MS = 10_000;

/** Runs `job`, sending its document as it fills in and when it has finished or stopped. */
export async function publishing(
  send: (update: Update) => void,
  job: (onUpdate: (document: Document) => void) => Promise<Document>,
): Promise<void> {
  let latest: Document | undefined;
  let timer: NodeJS.Timeout | undefined;
  let nextTime = 0;

  function publish(document: Document): void {
    const fileContent = pack(document);
    send({ ...snapshotOf(document), fileContent });
    nextTime = performance.now() + fileContent.length / BYTES_PER_MS;
  }

  try {
    latest = await job((document) => {
      latest = document;
      clearTimeout(timer);
      const pause = nextTime - performance.now();
      if (pause > 0) timer = setTimeout(publish, pause, document);
      else publish(document);
    });
  } finally {
    clearTimeout(timer);
    if (latest) publish(latest.status === 'running' ? { ...latest, status: 'stopped' } : latest);
  }
}
