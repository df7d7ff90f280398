import type { VNode } from 'preact';
import { sum } from '../../src/engine/math/statistics';
import type { Confusion } from '../../src/engine/metrics/confusion';
import { Table } from '../controls/layout';
import { formatCount, formatShare } from '../format';

/** A cell is shaded by its share of the row, so that the common class does not drown out the rare one. */
function Cell(props: { rows: number; of: number; right: boolean; words?: string }): VNode {
  const { rows, of, right, words } = props;
  return (
    <td class={right ? 'right' : 'wrong'} style={{ '--share': String(of > 0 ? rows / of : 0) }}>
      <span class={rows > 0 ? 'count' : 'count none'}>{formatCount(rows)}</span>
      {words && <span class="share">{words}</span>}
      {words && <span class="share">{formatShare(rows, of)}</span>}
    </td>
  );
}

interface BinaryProps {
  name: string;
  counts: Confusion;
  labels: { positive: string; negative: string };
}

export function BinaryMatrix({ name, counts: { tp, fp, fn, tn }, labels }: BinaryProps): VNode {
  return (
    <table class="matrix binary" aria-label={`Confusion matrix: ${name}`}>
      <thead>
        <tr>
          <th scope="col">Really</th>
          <th scope="col">Flagged</th>
          <th scope="col">Not flagged</th>
        </tr>
      </thead>
      <tbody>
        <tr>
          <th scope="row">{labels.positive}</th>
          <Cell rows={tp} of={tp + fn} right words="caught" />
          <Cell rows={fn} of={tp + fn} right={false} words="missed" />
        </tr>
        <tr>
          <th scope="row">{labels.negative}</th>
          <Cell rows={fp} of={fp + tn} right={false} words={Math.round(fp) === 1 ? 'false alarm' : 'false alarms'} />
          <Cell rows={tn} of={fp + tn} right words="cleared" />
        </tr>
      </tbody>
    </table>
  );
}

export function ClassMatrix(props: { name: string; matrix: number[][]; classes: { label: string }[] }): VNode {
  const { name, matrix, classes } = props;
  const head = ['Really ↓ Predicted →', ...classes.map(({ label }) => label)];
  return (
    <Table label={`Confusion matrix: ${name}`} class="matrix" head={head}>
      {matrix.map((row, actual) => (
        <tr>
          <th scope="row">{classes[actual].label}</th>
          {row.map((rows, predicted) => (
            <Cell rows={rows} of={sum(row)} right={actual === predicted} />
          ))}
        </tr>
      ))}
    </Table>
  );
}
