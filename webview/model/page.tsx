import type { VNode } from 'preact';
import { formatInterval, listOf, someOf } from '../../src/diagnostics/wording';
import { sum } from '../../src/engine/math/statistics';
import { metricCatalog } from '../../src/engine/metrics/catalog';
import { positivesIn, rowsMeasured, shareFlagged, type ModelPerformance } from '../../src/engine/metrics/performance';
import type { ModelCard, ModelRequest } from '../../src/protocol/model-page';
import { shownMetricIds, wholePercent, withInterval } from '../../src/protocol/report/check-tables';
import { Header, Headline } from '../controls/header';
import { NotesSection, Notice, Section, Tiles } from '../controls/layout';
import { TextTable } from '../controls/text-table';
import { Button } from '../controls/toolkit';
import { MetricName } from '../controls/tooltip';
import { countOf, formatCount, formatDate, formatFigure, formatPercent, formatSmall } from '../format';
import { editor } from '../host';

const run = (name: ModelRequest['name']) => () => editor?.postMessage({ name, input: null });

export function ModelPage({ model }: { model: ModelCard }): VNode {
  const { name, method, trainedOn, createdAt, classes, warnings, excluded } = model;
  const data = `trained on ${countOf(sum(classes.map(({ rows }) => rows)), 'row')} of ${trainedOn}`;
  const leftOut = excluded.map((column) => `${column.name} (${column.reason})`);
  const notes = [...model.notes, ...(leftOut.length > 0 ? [`Left out: ${someOf(leftOut)}.`] : [])];
  return (
    <>
      <Header title={name} facts={[method, data, formatDate(createdAt)]}>
        <div class="toolbar">
          <Button primary onClick={run('predict')}>
            Predict…
          </Button>
          <Button onClick={run('check')}>Check on new data…</Button>
          <Button onClick={run('exportModel')}>Export as ONNX…</Button>
        </div>
      </Header>
      <Headline sentences={describe(model)}>
        {warnings.map((doubt) => (
          <Notice kind="warning">{doubt}</Notice>
        ))}
      </Headline>
      <Quality model={model} />
      <Columns columns={model.columns} />
      <NotesSection notes={notes} />
    </>
  );
}

function describe({ target, classes, classifiers, columns, goal }: ModelCard): string[] {
  const from = `from ${countOf(columns.length, 'column')}`;
  const chosen = goal === undefined ? 'set by hand' : `chosen for ${goal}`;
  if (classes.length > 2) {
    const counts = classes.map(({ label, rows }) => `${formatCount(rows)} “${label}”`);
    return [
      `Predicts which of ${classes.length} classes ${target} is, ${from}.`,
      `Each class has a threshold ${chosen}. The training rows were ${listOf(counts)}.`,
    ];
  }
  const [negative, positive] = classes;
  return [
    `Predicts whether ${target} is “${positive.label}”, ${from}.`,
    `It flags rows from a probability of ${formatSmall(classifiers[0].threshold)}, ${chosen}.`,
    `In training, ${formatPercent(positive.rows / (positive.rows + negative.rows))} of the rows were “${positive.label}”.`,
  ];
}

function Quality({ model: { classifiers } }: { model: ModelCard }): VNode {
  const title = 'How good it was';
  const [{ heldOut }] = classifiers;
  if (!heldOut)
    return <Section title={title} lead="A model from version 0.2.0 keeps no figures. Train it again to get them." />;
  if (classifiers.length > 1) {
    const head = ['Class', 'Threshold', ...shownMetricIds.map((id) => metricCatalog[id].name)];
    const rows = classifiers.map((own) => [
      own.label,
      formatSmall(own.threshold),
      ...shownMetricIds.map((id) => withInterval(own.heldOut, id)),
    ]);
    return (
      <Section
        title={title}
        lead={`Each class against the rest, on held-out training rows, with 95% intervals. ${CAVEAT}`}
      >
        <TextTable label="Classes" cells={[head, ...rows]} />
      </Section>
    );
  }
  const tiles = shownMetricIds.map((id) => ({
    name: <MetricName id={id} />,
    value: formatFigure(heldOut.metrics[id]),
    detail: heldOut.intervals[id] ? `95% CI ${formatInterval(heldOut.intervals[id])}` : '',
  }));
  return (
    <Section title={title} lead={`${describeCounts(heldOut)} ${CAVEAT}`}>
      <div class="tile-row">
        <Tiles tiles={tiles} />
      </div>
    </Section>
  );
}

const CAVEAT = 'Those rows also tuned the model, so an evaluation or a check is the stricter test.';

function describeCounts(heldOut: ModelPerformance): string {
  const { tp, fp } = heldOut.confusion;
  const caught = `caught ${formatCount(tp)} of ${countOf(positivesIn(heldOut), 'positive')}`;
  const flagged = `flagged ${formatPercent(shareFlagged(heldOut) || 0)}`;
  return `Of ${formatCount(rowsMeasured(heldOut))} held-out training rows it ${flagged} and ${caught}, with ${countOf(fp, 'false alarm')}.`;
}

function Columns({ columns }: Pick<ModelCard, 'columns'>): VNode {
  const measured = columns[0].reliance !== undefined;
  const head = ['Column', 'Holds', 'Usual values', ...(measured ? ['Reliance'] : [])];
  const rows = columns.map(({ name, holds, usual, reliance }) => [
    name,
    holds,
    usual || '–',
    ...(reliance === undefined ? [] : [wholePercent(reliance)]),
  ]);
  const reliance = measured
    ? ' Reliance is a column’s share of how far the probabilities move when one is shuffled.'
    : '';
  return (
    <Section title="Columns" lead={`New rows need all of these.${reliance}`}>
      <TextTable label="Columns" cells={[head, ...rows]} words={[1, 2]} />
    </Section>
  );
}
