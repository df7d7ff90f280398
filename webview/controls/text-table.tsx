import type { VNode } from 'preact';
import { formatCount, inOrder } from '../format';
import { useSaved } from '../view-state';
import { Table } from './layout';

/** A longer table shows its other rows on request. */
const FIRST_SHOWN = 15;

interface Props {
  label: string;
  /** The header, and then the rows. Each row starts with its name. */
  cells: readonly (readonly string[])[];
  /** The columns that hold words and not figures. */
  words?: readonly number[];
}

export function TextTable({ label, cells: [head, ...rows], words = [] }: Props): VNode {
  const [expanded, expand] = useSaved(`all of ${label}`, false);
  const kindOf = (column: number) => (words.includes(column) ? 'words' : undefined);
  const headings = head.map((name, column) => (
    <th scope="col" class={kindOf(column)}>
      {name}
    </th>
  ));
  return (
    <div class="stack text-table">
      <Table label={label} head={headings}>
        {(expanded ? rows : rows.slice(0, FIRST_SHOWN)).map(([name, ...rest]) => (
          <tr>
            <th scope="row">{inOrder(name)}</th>
            {rest.map((cell, column) => (
              <td class={kindOf(column + 1)}>{inOrder(cell)}</td>
            ))}
          </tr>
        ))}
      </Table>
      {rows.length > FIRST_SHOWN && (
        <button class="link" aria-expanded={expanded} onClick={() => expand(!expanded)}>
          {expanded ? 'Show fewer' : `Show ${formatCount(rows.length - FIRST_SHOWN)} more`}
        </button>
      )}
    </div>
  );
}
