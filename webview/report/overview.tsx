import type { VNode } from 'preact';
import { formatFigure } from '../../src/diagnostics/wording';
import { describeGoal } from '../../src/protocol/option-text';
import { periodScores } from '../../src/protocol/report/periods';
import type { Report } from '../../src/protocol/report/report';
import type { BinaryResult } from '../../src/protocol/report/result';
import { barChart } from '../charts/bars';
import { Chart, type ChartSpec } from '../charts/chart';
import { curveChart, precisionRecall, roc, type CurveSeries } from '../charts/curves';
import { scoreByKChart } from '../charts/score-by-k';
import { seriesKey, type Key } from '../charts/series';
import { Button } from '../controls/toolkit';
import { editor, hasScores, request } from '../host';
import { Checks } from './checks';
import { BinaryMatrix, ClassMatrix } from './confusion';
import { Leaderboard } from './leaderboard';
import { pooledCurve } from './pooled-curve';
import { methodKey, trainable, type Selection } from './selection';

interface Props {
  report: Report;
  selection?: Selection;
  openThreshold: () => void;
}

export function OverviewTab({ report, selection, openThreshold }: Props): VNode {
  const periods = selection ? periodScores(report, selection.result) : [];
  // The score at each k is measured only on request, so it is shown on the first tab when it is there.
  const byK = (selection?.ranked ?? []).flatMap(({ name, scoreByK }) =>
    scoreByK ? scoreByKChart(name, scoreByK) : [],
  );
  const charts = [...(periods.length > 1 ? [periodChart(selection!.result.name, periods)] : []), ...byK];
  return (
    <>
      <Checks report={report} />
      <Leaderboard report={report} selection={selection} />
      {selection && <SelectedMethod selection={selection} openThreshold={openThreshold} />}
      {charts.length > 0 && (
        <div class="grid halves">
          {charts.map((spec) => (
            <Chart spec={spec} />
          ))}
        </div>
      )}
    </>
  );
}

function periodChart(name: string, periods: ReturnType<typeof periodScores>): ChartSpec {
  return barChart({
    title: `${name} in each period`,
    caption: 'Each period is tested after training on all earlier ones. Guessing’s score is in brackets.',
    unit: 'Average precision',
    rows: periods.map(({ period, score, noSkill }) => ({
      name: period,
      values: [score ?? 0],
      text: formatFigure(score) + (noSkill === null ? '' : ` (${formatFigure(noSkill)})`),
    })),
  });
}

/** Every method's curve or, with more than two classes, every class's. */
function curvesOf(selection: Selection): CurveSeries[] {
  const { report, ranked, result } = selection;
  const series = (key: Key, binary: BinaryResult, faint: boolean) => ({
    key,
    curve: pooledCurve(binary, report.validation.repeats),
    faint,
  });
  if (result.task === 'multi-class') {
    return result.classes.map((binary, c) =>
      series(seriesKey(`Class “${report.dataset.classes[c].label}”`, c), binary, false),
    );
  }
  return ranked.flatMap((one) => (one.task === 'binary' ? series(methodKey(selection, one), one, one !== result) : []));
}

function SelectedMethod({ selection, openThreshold }: Required<Omit<Props, 'report'>>): VNode {
  const { report, result, labels } = selection;
  const series = curvesOf(selection);
  const noSkill = result.task === 'binary' ? report.validation.noSkill : undefined;
  const trained = trainable(selection);
  return (
    <div class="grid">
      <Chart spec={curveChart(precisionRecall, series, { noSkill })} />
      <Chart spec={curveChart(roc, series, { noSkill })} />
      <div class={result.task === 'binary' ? 'stack' : 'stack wide'}>
        <div>
          <h3>{result.name}</h3>
          <p class="muted">Test rows, at a threshold chosen on training rows for {describeGoal(report.options)}.</p>
        </div>
        {result.task === 'binary' ? (
          <BinaryMatrix name={result.name} counts={result.confusion} labels={labels} />
        ) : (
          <ClassMatrix name={result.name} matrix={result.matrix} classes={report.dataset.classes} />
        )}
        <div class="toolbar">
          {editor && trained && (
            <Button primary onClick={() => request('train', { method: trained.id, optimize: report.options.optimize })}>
              Train {trained === result ? 'this model' : trained.name}…
            </Button>
          )}
          <Button onClick={openThreshold}>
            {hasScores(report) && result.task === 'binary' ? 'Decide whom to act on' : 'Set the threshold'}
          </Button>
          {hasScores(report) && <Button onClick={() => request('saveScores', {})}>Save scores…</Button>}
        </div>
      </div>
    </div>
  );
}
