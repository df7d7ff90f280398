import type { VNode } from 'preact';
import { columnTable, wholePercent } from '../../src/protocol/report/check-tables';
import type { ModelCheck } from '../../src/protocol/report/model-check';
import { Chart } from '../charts/chart';
import { shiftChart } from '../charts/shift';
import { Notice, Section } from '../controls/layout';
import { TextTable } from '../controls/text-table';
import { countOf, inOrder } from '../format';
import { useSaved } from '../view-state';

/** The columns that are charted at first: those that moved, within these bounds. */
const CHARTED = { fewest: 3, most: 12 };

export function Columns({ columns }: Pick<ModelCheck, 'columns'>): VNode | null {
  const [more, setMore] = useSaved('more charts', 0);
  if (columns.length === 0) return null;
  const moved = columns.filter(({ finding }) => finding);
  const charted = columns.slice(0, Math.max(CHARTED.fewest, Math.min(CHARTED.most, moved.length)) + more);
  const others = columns.slice(charted.length);
  const count =
    moved.length === 0 ? 'No column has' : `${countOf(moved.length, 'column')} ${moved.length > 1 ? 'have' : 'has'}`;
  const order = columns[0].reliance === null ? 'shift' : 'shift times the model’s reliance on them';
  return (
    <Section
      title="Columns"
      lead={`${count} clearly moved. A column’s shift is the share of its rows that lie elsewhere. Any that moved come first, ranked by ${order}.`}
    >
      {/* The verdict has named the first fault. */}
      {charted
        .slice(1)
        .map(({ finding }) => finding?.severity === 'warning' && <Notice kind="warning">{finding.text}</Notice>)}
      <div class="grid even">
        {charted.map((column) => (
          <Chart spec={shiftChart(inOrder(column.name), captionOf(column), column)} />
        ))}
      </div>
      {others.length > 0 && (
        <>
          <button class="link more-charts" onClick={() => setMore(more + CHARTED.most)}>
            Chart more columns
          </button>
          <div class="narrow">
            <TextTable label="Other columns" cells={columnTable(others)} />
          </div>
        </>
      )}
    </Section>
  );
}

function captionOf({ finding, distance, reliance }: ModelCheck['columns'][number]): string {
  const state = !finding ? 'No clear change' : finding.severity === 'warning' ? 'Needs mending' : 'Moved';
  const relied = reliance === null ? '' : `, reliance ${wholePercent(reliance)}`;
  return `${state}: shift ${wholePercent(distance)}${relied}.`;
}
