import type { VNode } from 'preact';
import { formatCount } from '../../src/diagnostics/wording';
import { rowsHaveLines, type Report } from '../../src/protocol/report/report';
import { inOrder } from '../format';
import { editor, request } from '../host';

/** Names a row of the tested table, by its line unless it has a `name`. In the editor it opens that row. */
export function RowLink({ report, line, name }: { report: Report; line: number; name?: string }): VNode {
  const text = name ? inOrder(name) : `${rowsHaveLines(report) ? 'Line' : 'Row'} ${formatCount(line)}`;
  if (!editor) return <>{text}</>;
  return (
    <button class="link" onClick={() => request('openLine', { line })}>
      {text}
    </button>
  );
}
