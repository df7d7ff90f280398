import type { Requests, ToHost, ToPage } from '../src/protocol/page';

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
