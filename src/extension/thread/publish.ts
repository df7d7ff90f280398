import type { Report, Study } from '../../formats/report/report';
import { pack, snapshotOf, type Snapshot } from './snapshot';

type Document = Report | Study;

/** A run as it stands. The host saves it, since a job's thread can be too busy to, or be stopped halfway. */
export interface Update extends Snapshot {
  readonly fileContent: Uint8Array;
}

/** Publishing is followed by a pause this many times as long, so that a large study is not mostly spent on it. */
const PAUSE_FACTOR = 10;

/** Runs `job`, sending its document as it fills in and when it has finished or stopped. */
export async function publishing(
  send: (update: Update) => void,
  job: (onUpdate: (document: Document) => void) => Promise<Document>,
): Promise<void> {
  let latest: Document | undefined;
  let timer: NodeJS.Timeout | undefined;
  let nextTime = 0;

  function publish(document: Document): void {
    const start = performance.now();
    send({ ...snapshotOf(document), fileContent: pack(document) });
    nextTime = performance.now() + PAUSE_FACTOR * (performance.now() - start);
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
