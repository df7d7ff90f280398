import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Report } from '../../src/formats/report/report';
import { inOrder } from '../format';
import { editor, listen, request } from '../host';
import type { Requests } from '../protocol';
import { Notice } from './layout';
import { Menu } from './menu';
import { Button } from './toolkit';

export function Header(props: { title: string; facts?: string[]; children?: ComponentChildren }): VNode {
  return (
    <header class="heading">
      <div>
        <h1>{inOrder(props.title)}</h1>
        <p class="byline muted">
          {props.facts?.map((fact) => (
            <span>{inOrder(fact)}</span>
          ))}
        </p>
      </div>
      {props.children}
    </header>
  );
}

type Format = Requests['export']['format'];
const formatNames: Record<Format, string> = {
  html: 'HTML page',
  markdown: 'Markdown',
  json: 'JSON',
  csv: 'CSV',
  latex: 'LaTeX',
};

/** What the editor can do with a whole report or study. */
export function RunActions({ formats, metric }: { formats: Format[]; metric?: string }): VNode | null {
  if (!editor) return null;
  const items = formats.map((format) => ({
    name: formatNames[format],
    choose: () => request('export', { format, metric }),
  }));
  return (
    <div class="toolbar">
      <Button onClick={() => request('changeOptions', null)}>Change options…</Button>
      <Button onClick={() => request('copyCommand', null)}>Copy command</Button>
      <Menu kind="button" items={items}>
        Export
      </Menu>
    </div>
  );
}

/** Listens for itself, so that frequent progress messages redraw nothing else. */
export function Progress(): VNode {
  const [progress, setProgress] = useState<{ fraction?: number; message: string }>({ message: 'Working…' });
  useLayoutEffect(() => listen('progress', setProgress), []);
  return (
    <div class="progress">
      <progress aria-label="Progress" value={progress.fraction ?? 0} />
      <span class="muted">{progress.message}</span>
      <Button onClick={() => request('cancel', null)}>Cancel</Button>
    </div>
  );
}

export function RunStatus({ run: { status, options } }: { run: Pick<Report, 'status' | 'options'> }): VNode | null {
  if (status === 'complete') return null;
  if (status === 'running' && editor) return <Progress />;
  const again = editor && (
    <button class="link" onClick={() => request('rerun', { options })}>
      Run it again
    </button>
  );
  return (
    <Notice kind="warning" action={again}>
      This run did not finish. The results that it had reached are shown.
    </Notice>
  );
}
