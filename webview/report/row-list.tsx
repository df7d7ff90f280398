import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { formatCount, withDecimals } from '../../src/diagnostics/wording';
import { LIST_PAGE_ROWS, type ListedRow, type ListPage } from '../../src/protocol/page';
import type { Report } from '../../src/protocol/report/report';
import { isScoreColumn } from '../../src/protocol/report/result';
import { Notice, Table } from '../controls/layout';
import { Button } from '../controls/toolkit';
import { inOrder } from '../format';
import { ask, request } from '../host';
import { RowLink } from './row-link';
import type { Selection } from './selection';

/** Always with two decimals, so that a column of amounts lines up. */
const formatMoney = (amount: number): string =>
  amount.toLocaleString('en-US', { minimumFractionDigits: 2, maximumFractionDigits: 2 }).replace('-', '−');

/** One page of the list. The rows come first and their reasons after, since those need each fold's model. */
export function RowList({ selection: { report, result } }: { selection: Selection }): VNode {
  const [from, setFrom] = useState(0);
  const [attempts, setAttempts] = useState(0);
  const [{ page, error, stopped }, setState] = useState<{ page?: ListPage; error?: string; stopped?: boolean }>({});
  const hasModel = !isScoreColumn(result);
  useEffect(() => {
    let wanted = true;
    async function load(reasons: boolean): Promise<void> {
      const { output, error } = await ask<ListPage>('list', { method: result.id, from, reasons });
      if (!wanted) return;
      setState((before) => ({ page: output ?? before.page, error, stopped: !output }));
      if (output && !reasons && hasModel) await load(true);
    }
    void load(false);
    return () => (wanted = false);
  }, [from, attempts]);

  const retry = (
    <button class="link" onClick={() => setAttempts(attempts + 1)}>
      Try again
    </button>
  );
  return (
    <div class="stack">
      <div class="heading">
        <div>
          <h3>The list</h3>
          <p class="muted">
            Each row is scored by a model that did not learn from it.{' '}
            {hasModel
              ? 'Reasons are associations, not causes: changing the cell need not change the outcome.'
              : 'Another tool’s scores come with no reasons.'}
          </p>
        </div>
        <Button primary onClick={() => request('saveScores', { listOf: result.id })}>
          Save the list…
        </Button>
      </div>
      {stopped && (
        <Notice kind={error ? 'error' : 'warning'} action={retry}>
          {error ?? 'The list was not finished.'}
        </Notice>
      )}
      {!page && !stopped && <p class="muted">Reading the rows…</p>}
      {page && <Rows report={report} page={page} hasModel={hasModel} pending={stopped ? '' : 'Working them out…'} />}
      {page && page.total > LIST_PAGE_ROWS && (
        <div class="toolbar">
          <Button disabled={from === 0} onClick={() => setFrom(from - LIST_PAGE_ROWS)}>
            Previous
          </Button>
          <Button disabled={from + LIST_PAGE_ROWS >= page.total} onClick={() => setFrom(from + LIST_PAGE_ROWS)}>
            Next
          </Button>
          <span class="muted" role="status">
            {formatCount(page.from + 1)} to {formatCount(page.from + page.rows.length)} of {formatCount(page.total)}
          </span>
        </div>
      )}
    </div>
  );
}

function Rows(props: { report: Report; page: ListPage; hasModel: boolean; pending: string }): VNode {
  const { report, page, hasModel, pending } = props;
  const { perDay, valueColumn } = report.options;
  const figures: [name: string, cell: (row: ListedRow) => string | undefined][] = [
    ['Probability', ({ probability }) => `${withDecimals(100 * probability, 1)}%`],
    [`Actual ${report.dataset.target}`, ({ outcome }) => inOrder(outcome)],
  ];
  if (valueColumn !== undefined)
    figures.splice(
      1,
      0,
      [valueColumn, ({ value = 0 }) => formatMoney(value)],
      ['Expected gain', ({ expectedGain }) => formatMoney(expectedGain)],
    );
  if (perDay) figures.unshift(['Day', ({ day }) => day]);
  const head = [page.nameColumn ?? 'Row', ...figures.map(([name]) => name)];
  return (
    <Table
      label="Rows to act on"
      class="listed"
      head={
        hasModel
          ? [
              ...head,
              <th scope="col" class="reasons">
                Reasons
              </th>,
            ]
          : head
      }
    >
      {page.rows.map((row) => (
        <tr>
          <th scope="row">
            <RowLink report={report} line={row.line} name={row.name} />
          </th>
          {figures.map(([, cell]) => (
            <td>{cell(row)}</td>
          ))}
          {hasModel && (
            <td class="reasons">
              {row.reasons?.length ? (
                inOrder(row.reasons.join('; '))
              ) : (
                <span class="muted">{row.reasons ? 'No cell stands out' : pending}</span>
              )}
            </td>
          )}
        </tr>
      ))}
    </Table>
  );
}
