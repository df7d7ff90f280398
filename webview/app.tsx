import type { VNode } from 'preact';
import { useErrorBoundary, useLayoutEffect, useState } from 'preact/hooks';
import { messageOf } from '../src/diagnostics/diagnostic';
import type { View } from '../src/protocol/page';
import { CheckPage } from './check/page';
import { ComparisonPage } from './comparison/page';
import { Header } from './controls/header';
import { Notice } from './controls/layout';
import { Progress } from './controls/run';
import { Tooltip } from './controls/tooltip';
import { listen, request } from './host';
import { ModelPage } from './model/page';
import { ReportPage } from './report/page';
import { StudyPage } from './study/page';
import { SummaryPage } from './summary/page';
import { useSavedScroll } from './view-state';

export function App({ initial }: { initial?: View }): VNode {
  const [view, setView] = useState(initial);
  const [fault, clearFault] = useErrorBoundary() as [unknown, () => void];
  useLayoutEffect(() => {
    const show = (next: View) => {
      clearFault();
      setView(next);
    };
    listen('view', (message) => show(message.view));
    listen('packedView', ({ json }) => show(JSON.parse(new TextDecoder().decode(json)) as View));
    request('ready', null);
  }, []);
  useSavedScroll(view !== undefined);

  const cause = `This report is damaged (${messageOf(fault)}). Evaluate the data again to make a new one.`;
  return (
    <>
      {view && <Page view={fault ? { kind: 'error', title: 'Cannot draw the report', message: cause } : view} />}
      <Refusal />
      <Tooltip />
    </>
  );
}

function Page({ view }: { view: View }): VNode {
  switch (view.kind) {
    case 'report':
      return <ReportPage report={view.report} />;
    case 'summary':
      return <SummaryPage report={view.report} />;
    case 'study':
      return <StudyPage study={view.study} />;
    case 'comparison':
      return <ComparisonPage reports={view.reports} />;
    case 'check':
      return <CheckPage check={view.check} />;
    case 'model':
      return <ModelPage model={view.model} />;
    default:
      return (
        <>
          <Header title={view.title} />
          {view.kind === 'error' ? <Notice kind="error">{view.message}</Notice> : <Progress />}
        </>
      );
  }
}

/** Why the editor could not do the last thing that the page asked of it. */
function Refusal(): VNode | null {
  const [error, setError] = useState<string>();
  useLayoutEffect(() => listen('reply', (reply) => setError(reply.error)), []);
  if (!error) return null;
  const dismiss = (
    <button class="link" onClick={() => setError(undefined)}>
      Dismiss
    </button>
  );
  return (
    <div class="toast">
      <Notice kind="error" action={dismiss}>
        {error}
      </Notice>
    </div>
  );
}
