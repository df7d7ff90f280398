import type { VNode } from 'preact';
import { metricCatalog, type MetricId } from '../../src/engine/metrics/catalog';
import type { Interval } from '../../src/engine/metrics/intervals';
import type { Report } from '../../src/protocol/report/report';
import type { FinishedResult, MethodResult } from '../../src/protocol/report/result';
import { Swatch } from '../charts/series';
import { Table } from '../controls/layout';
import { Term } from '../controls/tooltip';
import { formatFigure, formatSeconds } from '../format';
import { useSaved } from '../view-state';
import { Figure } from './figure';
import { methodKey, type Selection } from './selection';

const metrics: MetricId[] = ['averagePrecision', 'rocAuc', 'gMean', 'f1', 'precision', 'recall'];
const [main, ...others] = metrics;
type Column = MetricId | 'name' | 'seconds';
interface Order {
  column: Column;
  descending: boolean;
}

function sorted(ranked: readonly FinishedResult[], { column, descending }: Order): FinishedResult[] {
  const sign = descending ? -1 : 1;
  if (column === 'name') return ranked.toSorted((a, b) => sign * a.name.localeCompare(b.name));
  // An undefined figure goes last in either direction.
  const key = (result: FinishedResult) =>
    sign * (column === 'seconds' ? result.seconds : (result.metrics[column] ?? sign * Number.MAX_VALUE));
  return ranked.toSorted((a, b) => key(a) - key(b));
}

export function Leaderboard({ report, selection }: { report: Report; selection?: Selection }): VNode {
  const [order, setOrder] = useSaved<Order>('order', { column: 'averagePrecision', descending: true });
  const heading = (column: Column, name: string, explanation?: string) => {
    const current = order.column === column;
    const descending = current ? !order.descending : column in metricCatalog;
    return (
      <th scope="col" class={column} aria-sort={current ? (order.descending ? 'descending' : 'ascending') : undefined}>
        <button aria-description={explanation} onClick={() => setOrder({ column, descending })}>
          {name}
        </button>
        {column === main && selection?.result.intervals && <span class="interval muted"> with 95% interval</span>}
      </th>
    );
  };
  const head = [
    heading('name', 'Method'),
    ...metrics.map((id) => heading(id, metricCatalog[id].name, metricCatalog[id].explanation)),
    heading('seconds', 'Time', 'The time taken to train and test the method on every split.'),
  ];
  const { noSkill } = report.validation;
  return (
    <Table label="Leaderboard" class="leaderboard" head={head}>
      {selection &&
        sorted(selection.ranked, order).map((result) => <Row key={result.id} result={result} selection={selection} />)}
      {report.methods.map((result) => result.status !== 'done' && <Unfinished result={result} report={report} />)}
      <tr class="muted">
        <th scope="row">
          <span class="rank" />
          <Term means="No skill: what flagging rows at random scores. A useful method is well above it.">Guessing</Term>
        </th>
        <td class="averagePrecision">
          <Meter value={noSkill} noSkill={noSkill} />
          {formatFigure(noSkill)}
        </td>
        <td>{formatFigure(0.5)}</td>
        <td colSpan={metrics.length - 1} />
      </tr>
    </Table>
  );
}

function Row({ result, selection }: { result: FinishedResult; selection: Selection }): VNode {
  const { report, ranked } = selection;
  const selected = result === selection.result;
  return (
    <tr class={selected ? 'selectable selected' : 'selectable'} onClick={() => selection.selectMethod(result.id)}>
      <th scope="row">
        <button class="method" aria-pressed={selected}>
          <span class="rank">{ranked.indexOf(result) + 1}</span>
          <span class="name">{result.name}</span>
          {result.task === 'binary' && <Swatch of={methodKey(selection, result)} />}
        </button>
      </th>
      <td class="averagePrecision">
        <Meter
          value={result.metrics[main] ?? 0}
          interval={result.intervals?.averagePrecision}
          noSkill={report.validation.noSkill}
        />
        <Figure of={result} id={main} withSpread />
      </td>
      {others.map((id) => (
        <td>
          <Figure of={result} id={id} />
        </td>
      ))}
      <td class="muted">{formatSeconds(result.seconds)}</td>
    </tr>
  );
}

function Unfinished({ result, report }: { result: MethodResult; report: Report }): VNode {
  const pending = report.status === 'running' ? 'Running…' : 'Not run';
  return (
    <tr class="muted">
      <th scope="row">
        <span class="rank" />
        {result.name}
      </th>
      <td class="words" colSpan={metrics.length + 1}>
        {result.status === 'failed' ? <span class="failure">Failed: {result.error}</span> : pending}
      </td>
    </tr>
  );
}

/** A bar from 0 to 1, grey up to the level of guessing, with the interval as a whisker. */
function Meter({ value, interval, noSkill }: { value: number; interval?: Interval; noSkill: number }): VNode {
  const at = (share: number) => `${100 * Math.min(1, Math.max(0, share))}%`;
  return (
    <svg class="meter" aria-hidden="true">
      <rect class="track" width="100%" height="100%" />
      <rect class="skill" width={at(value)} height="100%" />
      <rect class="chance" width={at(Math.min(value, noSkill))} height="100%" />
      {interval && <line x1={at(interval[0])} x2={at(interval[1])} y1="50%" y2="50%" />}
    </svg>
  );
}
