import type { VNode } from 'preact';
import type { MetricId } from '../../src/engine/metrics/catalog';
import { rankedResults } from '../../src/protocol/report/headline';
import type { Report } from '../../src/protocol/report/report';
import { Chart } from '../charts/chart';
import { curveChart, precisionRecall, roc } from '../charts/curves';
import { seriesKey } from '../charts/series';
import { Header } from '../controls/header';
import { Notice, Section, Table } from '../controls/layout';
import { ExportMenu } from '../controls/run';
import { MetricSelect } from '../controls/select';
import { formatChange, formatDate } from '../format';
import { editor } from '../host';
import { Answer, describeTarget } from '../report/answer';
import { Figure } from '../report/figure';
import { pooledCurve } from '../report/pooled-curve';
import { useSaved } from '../view-state';
import { differences } from './differences';

type Pair = [Report, Report];
const sides = ['A', 'B'];

export function ComparisonPage({ reports }: { reports: Pair }): VNode {
  const changed = differences(reports);
  const leaders = reports.flatMap((report, side) => {
    const [leader] = rankedResults(report);
    if (leader?.task !== 'binary') return [];
    return {
      key: seriesKey(`${sides[side]}: ${leader.name}`, side),
      curve: pooledCurve(leader, report.validation.repeats),
    };
  });
  const [first, second] = reports.map((report) => [describeTarget(report), report.testSource?.sha256].join());
  const noSkill = first === second ? reports[0].validation.noSkill : undefined;
  return (
    <>
      <Header title="Two runs compared">{editor && <ExportMenu kind="comparison" />}</Header>
      {first !== second && (
        <Notice kind="warning">The runs differ in their rows or target, so their scores are not like for like.</Notice>
      )}
      <div class="grid halves">
        {reports.map((report, side) => (
          <Run report={report} side={sides[side]} />
        ))}
      </div>
      <Section title="What differs" lead={changed.length === 0 && 'Nothing: the data and the options are the same.'}>
        {changed.length > 0 && (
          <Table label="What differs" class="differences" head={['Setting', ...sides]}>
            {changed.map(({ name, values }) => (
              <tr>
                <th scope="row">{name}</th>
                {values.map((value) => (
                  <td class="words">{value}</td>
                ))}
              </tr>
            ))}
          </Table>
        )}
      </Section>
      <Scores reports={reports} />
      {leaders.length > 0 && (
        <Section title="The leaders">
          <div class="grid halves">
            {[precisionRecall, roc].map((kind) => (
              <Chart spec={curveChart(kind, leaders, { noSkill })} />
            ))}
          </div>
        </Section>
      )}
    </>
  );
}

function Run({ report, side }: { report: Report; side: string }): VNode {
  return (
    <div class="panel stack">
      <div>
        <h2>
          <span class="tag">{side}</span> {report.title ?? report.source.name}
        </h2>
        <p class="muted">
          {formatDate(report.createdAt)} · {report.validation.description}
        </p>
      </div>
      <Answer report={report} also={report.warnings} />
    </div>
  );
}

function Scores({ reports }: { reports: Pair }): VNode {
  const [metric, setMetric] = useSaved<MetricId>('metric', 'averagePrecision');
  const ranked = reports.map(rankedResults);
  const names = new Map(ranked.flat().map(({ id, name }) => [id, name]));
  return (
    <Section title="Scores">
      <MetricSelect value={metric} onChange={setMetric} />
      <Table label="Scores" head={['Method', ...sides, 'B − A']}>
        {[...names].map(([id, name]) => {
          const results = ranked.map((list) => list.find((result) => result.id === id));
          const [a, b] = results.map((result) => result?.metrics[metric] ?? null);
          return (
            <tr>
              <th scope="row">{name}</th>
              {results.map((result) => (
                <td>{result ? <Figure of={result} id={metric} withSpread /> : <span class="muted">Not run</span>}</td>
              ))}
              <td>{a === null || b === null ? '–' : formatChange(b - a)}</td>
            </tr>
          );
        })}
      </Table>
    </Section>
  );
}
