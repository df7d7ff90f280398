import type { RequestOutcome, Requests, ToHost, ToPage } from '../src/protocol/page';
import type { Report } from '../src/protocol/report/report';

interface EditorApi {
  postMessage(message: ToHost): void;
  getState(): [string, unknown][] | undefined;
  setState(state: [string, unknown][]): void;
}
declare const acquireVsCodeApi: (() => EditorApi) | undefined;

/** The editor's API, which is undefined in an exported page. */
export const editor = typeof acquireVsCodeApi === 'function' ? acquireVsCodeApi() : undefined;

/** Asks something of the editor. A refusal comes back as a reply with an error, which the page shows. */
export function request<Name extends keyof Requests>(name: Name, input: Requests[Name]): void {
  editor?.postMessage({ name, input } as ToHost);
}

/** Asks something of the editor, and leaves it to the caller to show how that ended. */
export function ask<Output>(
  ...[name, input]: { [Name in keyof Requests]: [Name, Requests[Name]] }[keyof Requests]
): Promise<RequestOutcome<Output>> {
  // An outcome can arrive for a page that has since been discarded, so a counter would not do.
  const id = crypto.getRandomValues(new Uint32Array(2)).join();
  return new Promise((resolve) => {
    const stop = listen('outcome', (outcome) => {
      if (outcome.id !== id) return;
      stop();
      resolve(outcome as RequestOutcome<Output>);
    });
    editor?.postMessage({ name, input, id } as ToHost);
  });
}

let scoresKept = false;
listen('scoresKept', ({ kept }) => (scoresKept = kept));

/** Whether the editor has this run's out-of-fold scores, from which it can make lists and subgroups with no rerun. */
export const hasScores = ({ status }: Report): boolean => scoresKept && status === 'complete';

/** @returns A function that stops listening. */
export function listen<Type extends ToPage['type']>(
  type: Type,
  handle: (message: Extract<ToPage, { type: Type }>) => void,
): () => void {
  const receive = ({ data }: MessageEvent<ToPage | null>) => {
    if (editor && data?.type === type) handle(data as Extract<ToPage, { type: Type }>);
  };
  window.addEventListener('message', receive);
  return () => window.removeEventListener('message', receive);
}
