import type { VNode } from 'preact';
import { shareFlagged, type ModelPerformance } from '../../src/engine/metrics/performance';
import {
  checkFacts,
  checkTitle,
  describeScoreShift,
  describeThreshold,
  figureTable,
  periodTable,
} from '../../src/protocol/report/check-tables';
import type { ModelCheck } from '../../src/protocol/report/model-check';
import { Chart, type ChartSpec } from '../charts/chart';
import { periodChart } from '../charts/periods';
import { reliabilityChart } from '../charts/reliability';
import { colors } from '../charts/series';
import { shiftChart } from '../charts/shift';
import { Header, Headline } from '../controls/header';
import { Icon, NotesSection, Section, Tiles } from '../controls/layout';
import { ExportMenu } from '../controls/run';
import { TextTable } from '../controls/text-table';
import { Button } from '../controls/toolkit';
import { formatPercent } from '../format';
import { editor, request } from '../host';
import { Columns } from './columns';

export function CheckPage({ check }: { check: ModelCheck }): VNode {
  const { holdsUp, verdict, labelled, periods, notes } = check;
  const tone = holdsUp === null ? 'note' : holdsUp ? 'passed' : 'warning';
  return (
    <>
      <Header title={checkTitle(check)} facts={checkFacts(check)}>
        {editor && (
          <div class="toolbar">
            <Button onClick={() => request('copyCommand', null)}>Copy command</Button>
            <ExportMenu kind="check" />
          </div>
        )}
      </Header>
      <div class={`verdict ${tone}`}>
        <Icon kind={tone} />
        <Headline sentences={[verdict, ...describeThreshold(check)]} />
      </div>
      {labelled && (
        <Section title="Then and now" lead="“Then” is on training rows that were held out from the model.">
          <div class="main-and-side">
            <TextTable label="Figures" cells={figureTable(check)} />
            <Chart spec={calibrationChart(labelled, check.heldOut)} />
          </div>
        </Section>
      )}
      {periods.length > 0 && (
        <Section title="By period">
          <div class="main-and-side periods">
            <TextTable label="Periods" cells={periodTable(check)} />
            <Chart spec={periodChart(check)} />
          </div>
        </Section>
      )}
      <Scores check={check} />
      <Columns columns={check.columns} />
      <NotesSection notes={notes} />
    </>
  );
}

function Scores({ check }: { check: ModelCheck }): VNode | null {
  const { scores, flagged, heldOut, model } = check;
  if (!scores || flagged === undefined || model.threshold === undefined) return null;
  const before = heldOut ? ` Then it was ${formatPercent(shareFlagged(heldOut))}.` : '';
  const tile = {
    name: 'Share flagged',
    value: formatPercent(flagged),
    detail: `Rows with a probability of ${formatPercent(model.threshold)} or more.${before}`,
  };
  return (
    <Section title="Scores">
      <div class="main-and-side">
        <Chart spec={shiftChart('Probabilities', describeScoreShift(check).at(0) ?? 'Of the new rows.', scores)} />
        <Tiles tiles={[tile]} />
      </div>
    </Section>
  );
}

function calibrationChart(labelled: ModelPerformance, heldOut?: ModelPerformance): ChartSpec {
  const pointsOf = ({ bins }: ModelPerformance) =>
    bins
      .filter(({ rows }) => rows > 0)
      .map(({ rows, expected, positives }) => ({ rows, predicted: expected / rows, observed: positives / rows }));
  const earlier = heldOut && { bins: pointsOf(heldOut), key: { name: 'Then', color: colors.accent, dash: '4 3' } };
  return reliabilityChart(pointsOf(labelled), { name: 'Now', color: colors.rare }, earlier);
}
