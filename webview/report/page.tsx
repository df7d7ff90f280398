import type { VNode } from 'preact';
import type { Report } from '../../src/formats/report/report';
import { Header, RunActions, RunStatus } from '../controls/header';
import { Tabs, type Tab } from '../controls/toolkit';
import { formatCount, formatShare } from '../format';
import { useSaved } from '../view-state';
import { Answer } from './answer';
import { BalancingTab } from './balancing';
import { DataTab } from './data';
import { ExplainTab } from './explain';
import { MetricsTab } from './metrics';
import { OverviewTab } from './overview';
import { WithoutGiveAways } from './rerun';
import { useSelection, type Selection } from './selection';
import { ThresholdTab } from './threshold';

export function describeTarget({ dataset: { target, positiveLabel, positives, rows, classes } }: Report): string {
  if (classes.length > 2) return `${target}: ${classes.length} classes in ${formatCount(rows)} rows`;
  const amount = `${formatCount(positives)} of ${formatCount(rows)} rows (${formatShare(positives, rows)})`;
  return `${target} is “${positiveLabel}” in ${amount}`;
}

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
        <RunActions formats={['html', 'markdown', 'json']} />
      </Header>
      <RunStatus run={report} />
      <Answer report={report} remedy={<WithoutGiveAways report={report} />} />
      <Tabs label="Report" tabs={tabs} active={active} onChange={setActive} />
    </>
  );
}
