import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { MetricId } from '../../src/engine/metrics/catalog';
import { exportFormats, formatsFor } from '../../src/protocol/page';
import type { Report } from '../../src/protocol/report/report';
import { editor, listen, request } from '../host';
import { Notice } from './layout';
import { Menu } from './menu';
import { Button } from './toolkit';

/** What the editor can do with a whole report or study. */
export function RunActions({ kind, metric }: { kind: 'report' | 'study'; metric?: MetricId }): VNode | null {
  if (!editor) return null;
  return (
    <div class="toolbar">
      <Button onClick={() => request('changeOptions', null)}>Change options…</Button>
      <Button onClick={() => request('copyCommand', null)}>Copy command</Button>
      <ExportMenu kind={kind} metric={metric} />
    </div>
  );
}

export function ExportMenu({ kind, metric }: { kind: Parameters<typeof formatsFor>[0]; metric?: MetricId }): VNode {
  const items = formatsFor(kind).map((format) => ({
    name: exportFormats[format].name,
    choose: () => request('export', { format, metric }),
  }));
  return (
    <Menu kind="button" items={items}>
      Export
    </Menu>
  );
}

/** The progress bar has its own listener, so that frequent progress messages redraw nothing else. */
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
