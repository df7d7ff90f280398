import type { VNode } from 'preact';
import type { Report } from '../../src/formats/report/report';
import { Header } from '../controls/header';
import { RunActions, RunStatus } from '../controls/run';
import { Tabs, type Tab } from '../controls/toolkit';
import { useSaved } from '../view-state';
import { Answer, describeTarget } from './answer';
import { BalancingTab } from './balancing';
import { DataTab } from './data';
import { ExplainTab } from './explain';
import { MetricsTab } from './metrics';
import { OverviewTab } from './overview';
import { WithoutGiveAways } from './rerun';
import { useSelection, type Selection } from './selection';
import { ThresholdTab } from './threshold';

export function ReportPage({ report }: { report: Report }): VNode {
  const [active, setActive] = useSaved('tab', 'overview');
  const selection = useSelection(report);
  const aboutMethod = (Content: (props: { selection: Selection }) => VNode) => () =>
    selection ? <Content selection={selection} /> : <p class="muted">This needs a method that has finished.</p>;
  const tabs: Tab[] = [
    { id: 'overview', name: 'Overview', content: () => <OverviewTab report={report} selection={selection} /> },
    { id: 'threshold', name: 'Threshold', content: aboutMethod(ThresholdTab) },
    { id: 'metrics', name: 'Metrics', content: aboutMethod(MetricsTab) },
    { id: 'explain', name: 'Explain', content: aboutMethod(ExplainTab) },
    { id: 'balancing', name: 'Balancing', content: aboutMethod(BalancingTab) },
    { id: 'data', name: 'Data', content: () => <DataTab report={report} /> },
  ];
  const facts = [...(report.title ? [report.source.name] : []), describeTarget(report), report.validation.description];
  return (
    <>
      <Header title={report.title ?? report.source.name} facts={facts}>
        <RunActions kind="report" />
      </Header>
      <RunStatus run={report} />
      <Answer report={report} remedy={<WithoutGiveAways report={report} />} />
      <Tabs label="Report" tabs={tabs} active={active} onChange={setActive} />
    </>
  );
}
