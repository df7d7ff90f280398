import type { VNode } from 'preact';
import { countOf, listOf } from '../../src/diagnostics/wording';
import type { Report } from '../../src/protocol/report/report';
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
import { RerunWithoutLeaks } from './rerun';
import { useSelection, type Selection } from './selection';
import { ThresholdTab } from './threshold';

const MOST_NAMED = 5;

/**
 * The facts under the title. They include the excluded columns, which are the commonest difference between two runs.
 */
function bylineOf(report: Report): string[] {
  const { title, source, testSource, validation, options } = report;
  const { exclude = [] } = options;
  const test = testSource?.name ?? options.test?.split(/[\\/]/).at(-1);
  const without = exclude.length > MOST_NAMED ? countOf(exclude.length, 'column') : listOf(exclude);
  return [
    ...(title ? [source.name] : []),
    describeTarget(report),
    validation.description,
    ...(test === undefined ? [] : [`tested on ${test}`]),
    ...(without ? [`without ${without}`] : []),
  ];
}

export function ReportPage({ report }: { report: Report }): VNode {
  const [active, setActive] = useSaved('tab', 'overview');
  const selection = useSelection(report);
  const aboutMethod = (Content: (props: { selection: Selection }) => VNode) => () =>
    selection ? <Content selection={selection} /> : <p class="muted">This needs a method that has finished.</p>;
  // The tabs stay in view while the page scrolls, so a tab would otherwise open partway down.
  const openTab = (id: string) => {
    if (id !== active) scrollBy(0, Math.min(0, document.querySelector('vscode-panels')!.getBoundingClientRect().top));
    setActive(id);
  };
  // Switching tabs removes the clicked button, so the keyboard focus moves to the new tab.
  const openThreshold = () => {
    openTab('threshold');
    document.getElementById('threshold')?.focus({ preventScroll: true });
  };
  const overview = () => <OverviewTab report={report} selection={selection} openThreshold={openThreshold} />;
  const tabs: Tab[] = [
    { id: 'overview', name: 'Overview', content: overview },
    { id: 'threshold', name: 'Threshold', content: aboutMethod(ThresholdTab) },
    { id: 'metrics', name: 'Metrics', content: aboutMethod(MetricsTab) },
    { id: 'explain', name: 'Explain', content: aboutMethod(ExplainTab) },
    { id: 'balancing', name: 'Balancing', content: aboutMethod(BalancingTab) },
    { id: 'data', name: 'Data', content: () => <DataTab report={report} /> },
  ];
  return (
    <>
      <Header title={report.title ?? report.source.name} facts={bylineOf(report)}>
        <RunActions kind="report" />
      </Header>
      <RunStatus run={report} />
      <Answer report={report} remedies={{ leakage: <RerunWithoutLeaks report={report} /> }} />
      <Tabs label="Report" tabs={tabs} active={active} onChange={openTab} />
    </>
  );
}
