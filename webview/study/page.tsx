import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { MetricId } from '../../src/engine/metrics/catalog';
import type { Study } from '../../src/protocol/report/report';
import { describeLeaks, studyTable } from '../../src/protocol/report/study-table';
import { Chart } from '../charts/chart';
import { criticalDifferenceChart } from '../charts/critical-difference';
import { Header, Headline } from '../controls/header';
import { Notice } from '../controls/layout';
import { RunActions, RunStatus } from '../controls/run';
import { MetricSelect } from '../controls/select';
import { countOf } from '../format';
import { editor, request } from '../host';
import { ReportPage } from '../report/page';
import { useSaved } from '../view-state';
import { Scores } from './scores';
import { rankedMethods, studyVerdict } from './verdict';

/** The editor opens a set's report in a tab of its own; an exported page opens it in place. */
export function StudyPage({ study }: { study: Study }): VNode {
  const [opened, setOpened] = useSaved('set', -1);
  const back = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => back.current?.focus(), [opened]);
  const report = study.sets[opened]?.report;
  if (!report) return <Summary study={study} open={editor ? (index) => request('openSet', { index }) : setOpened} />;
  return (
    <>
      <button class="link" ref={back} onClick={() => setOpened(-1)}>
        ← Back to the study
      </button>
      <ReportPage report={report} />
    </>
  );
}

function Summary({ study, open }: { study: Study; open: (index: number) => void }): VNode {
  const [metric, setMetric] = useSaved<MetricId>('metric', 'averagePrecision');
  const table = useMemo(() => studyTable(study, metric), [study, metric]);

  const failed = study.sets.filter(({ error }) => error !== undefined).length;
  const leaks = describeLeaks(table);
  const validations = new Set(study.sets.flatMap(({ report }) => report?.validation.description ?? []));
  const facts = [countOf(study.sets.length, 'data set'), countOf(table.methods.length, 'method')];
  return (
    <>
      <Header title={study.title ?? 'Study'} facts={validations.size === 1 ? [...facts, ...validations] : facts}>
        <RunActions kind="study" metric={metric} />
      </Header>
      <RunStatus run={study} />
      <Headline sentences={studyVerdict(table, study.status)}>
        {leaks && <Notice kind="warning">{leaks}</Notice>}
        {failed > 0 && (
          <Notice kind="warning">{`${countOf(failed, 'file')} could not be evaluated. The table says why.`}</Notice>
        )}
      </Headline>
      <h2 class="unseen">Ranks</h2>
      <MetricSelect value={metric} onChange={setMetric} />
      {table.criticalDifference !== null && (
        <div class="diagram">
          <Chart spec={criticalDifferenceChart(rankedMethods(table), table.criticalDifference)} />
        </div>
      )}
      <Scores study={study} table={table} open={open} />
    </>
  );
}
