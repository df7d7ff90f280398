import type { Report, Study } from '../../formats/report/report';
import { saveFile } from '../../formats/save';
import { snapshotOf, type Snapshot } from './snapshot';

type Document = Report | Study;

/** Publishing is followed by a pause this many times as long, so that a large study is not mostly spent on it. */
const PAUSE_FACTOR = 20;

/** Runs `job`, showing and saving its document as it fills in and when it is finished. */
export async function publishing(
  out: string,
  show: (snapshot: Snapshot) => void,
  job: (onUpdate: (document: Document) => void) => Promise<Document>,
): Promise<void> {
  let saved = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;
  let nextTime = 0;

  const save = (document: Document): Promise<void> => saveFile(out, JSON.stringify(document), { force: true });

  function publish(document: Document): void {
    const start = performance.now();
    show(snapshotOf(document));
    nextTime = performance.now() + PAUSE_FACTOR * (performance.now() - start);
    // If saving fails, so will the last save, which reports it.
    saved = saved.then(() => save(document)).catch(() => {});
  }

  let latest: Document | undefined;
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
    if (latest) {
      const last: Document = latest.status === 'running' ? { ...latest, status: 'stopped' } : latest;
      // Shown only once saved, so that a run that looks finished can be exported.
      await saved.then(() => save(last)).finally(() => show(snapshotOf(last)));
    }
  }
}
