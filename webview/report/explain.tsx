import type { VNode } from 'preact';
import type { Report } from '../../src/protocol/report/report';
import type { BinaryResult } from '../../src/protocol/report/result';
import { barChart } from '../charts/bars';
import { Chart, type ChartSpec } from '../charts/chart';
import { Notes, Table } from '../controls/layout';
import { formatChange, formatPercent } from '../format';
import { editor } from '../host';
import { Effects } from './effects';
import { OddsRatios } from './odds-ratios';
import { RerunLink } from './rerun';
import { RowLink } from './row-link';
import { SelectionBar, type Selection } from './selection';
import { Shapes } from './shapes';
import { Words } from './words';

const MOST_COLUMNS = 20;

export function ExplainTab({ selection }: { selection: Selection }): VNode {
  const { report, result, binary, labels } = selection;
  const { details, mistakes } = binary;
  return (
    <>
      <SelectionBar selection={selection} />
      <div class="grid halves">
        <Importance selection={selection} />
        <div class="stack">
          <div>
            <h3>Most confident mistakes</h3>
            <p class="muted">
              The rows that {result.name} got most wrong, with their probability of “{labels.positive}”. Look here for
              wrong labels.
            </p>
          </div>
          <div class="grid pair">
            <Mistakes report={report} name="Misses" mistakes={mistakes.misses} />
            <Mistakes report={report} name="False alarms" mistakes={mistakes.falseAlarms} />
          </div>
          {details?.kind === 'blend' && <Chart spec={blendChart(result.name, details.members)} />}
        </div>
      </div>
      <Words report={report} />
      <OddsRatios selection={selection} />
      <Shapes selection={selection} />
      <Effects report={report} ranked={selection.ranked} />
      <Notes notes={result.notes} />
    </>
  );
}

function blendChart(method: string, members: readonly { name: string; weight: number }[]): ChartSpec {
  return barChart({
    title: `What ${method} is made of`,
    caption: 'Its members and their weights in the first split, set on training rows alone.',
    unit: 'Weight',
    rows: members
      .toSorted((a, b) => b.weight - a.weight)
      .map(({ name, weight }) => ({ name, values: [weight], text: formatPercent(weight) })),
  });
}

/** Importance is measured for the leader alone, so that is what is shown whichever method is selected. */
function Importance({ selection: { report, ranked } }: { selection: Selection }): VNode {
  const measured = ranked.find(({ importance }) => importance);
  if (!measured?.importance) {
    const coming = report.status === 'running' && report.options.importance;
    return (
      <div>
        <h3>Which columns matter</h3>
        <p class="muted">
          {coming ? 'This is measured for the leader once every method has finished.' : 'This run did not measure it. '}
          {!editor && 'Add --importance to the command.'}
          {!coming && (
            <RerunLink report={report} change={{ importance: true }}>
              Rerun and measure it
            </RerunLink>
          )}
        </p>
      </div>
    );
  }
  const { name, importance } = measured;
  const cut = importance.length > MOST_COLUMNS ? ` These are the top ${MOST_COLUMNS} of ${importance.length}.` : '';
  const spec = barChart({
    title: `Which columns matter to ${name}`,
    caption: `How much worse it does when a column is shuffled among the test rows. Thin lines show the spread. Related columns can hide each other.${cut}`,
    unit: 'Fall in average precision',
    rows: importance
      .slice(0, MOST_COLUMNS)
      .map(({ name, drop, spread }) => ({ name, values: [drop], spread, text: formatChange(drop).replace('+', '') })),
  });
  return <Chart spec={spec} />;
}

function Mistakes({
  name,
  report,
  mistakes,
}: {
  name: string;
  report: Report;
  mistakes: BinaryResult['mistakes']['misses'];
}): VNode {
  if (mistakes.length === 0) return <p class="muted">No {name.toLowerCase()}.</p>;
  return (
    <Table label={name} head={[name, 'Probability']}>
      {mistakes.map(({ line, probability }) => (
        <tr>
          <th scope="row">
            <RowLink report={report} line={line} />
          </th>
          <td>{formatPercent(probability)}</td>
        </tr>
      ))}
    </Table>
  );
}
