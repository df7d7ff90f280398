import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { leavingOut, withNames, withoutNames } from '../../src/protocol/option-changes';
import type { DatasetSummary, Report } from '../../src/protocol/report/report';
import { Distribution, sidesOf, type Side } from '../charts/distribution';
import { Legend } from '../charts/series';
import { Section, Table } from '../controls/layout';
import { countOf, formatCount, formatShare } from '../format';
import { editor } from '../host';
import { RerunLink } from './rerun';
import { ClassSelect, usePositiveClass } from './selection';

type Feature = DatasetSummary['features'][number];

const PAGE = 100;
const kinds = { continuous: 'Number', integer: 'Whole number', categorical: 'Category' };

export function Columns({ report }: { report: Report }): VNode {
  const { features, giveAways } = report.dataset;
  const [search, setSearch] = useState('');
  const [limit, setLimit] = useState(PAGE);
  const [positiveClass, selectClass] = usePositiveClass(report);
  const sides = sidesOf(report.dataset, positiveClass);
  const suspects = new Map(giveAways.map(({ name, reason }) => [name, reason]));
  const found = features
    .filter(({ name }) => name.toLowerCase().includes(search.toLowerCase()))
    .sort((a, b) => Number(suspects.has(b.name)) - Number(suspects.has(a.name)));
  const head = ['Column', 'Kind', 'Missing', 'Distribution by class', ...(editor ? ['Change and rerun'] : [])];
  const finder = (
    <label class="field">
      <span>Find</span>
      <input type="search" value={search} onInput={(event) => setSearch(event.currentTarget.value)} />
    </label>
  );
  return (
    <Section
      title={`${countOf(features.length, 'column')} used`}
      lead="Bars show the share of each class in each range or category. Where they differ, the column tells the classes apart."
      actions={finder}
    >
      <div class="toolbar">
        <ClassSelect report={report} value={positiveClass} onChange={selectClass} />
        <Legend keys={sides} />
      </div>
      <Table label="Columns used" class="columns" head={head}>
        {found.slice(0, limit).map((feature) => (
          <Row
            key={feature.name}
            report={report}
            feature={feature}
            sides={sides}
            suspicion={suspects.get(feature.name)}
          />
        ))}
      </Table>
      {found.length > limit && (
        <button class="link" onClick={() => setLimit(limit + PAGE)}>
          Show more of the other {formatCount(found.length - limit)}
        </button>
      )}
    </Section>
  );
}

function Row(props: { report: Report; feature: Feature; sides: Side[]; suspicion?: string }): VNode {
  const { report, feature, sides, suspicion } = props;
  const { name, kind, date, missing, notes } = feature;
  const { dataset, options } = report;
  const forced = options.categorical?.includes(name);
  const categorical = (forced ? withoutNames : withNames)(options.categorical, [name]);
  return (
    <tr>
      <th scope="row">
        {name}
        {suspicion && <small class="caution">Seems to give the target away. {suspicion}</small>}
        {notes.map((note) => (
          <small class="muted">{note}</small>
        ))}
      </th>
      <td>{date ? 'Date' : kinds[kind]}</td>
      <td class={missing > 0 ? undefined : 'muted'}>
        {missing > 0 ? `${formatCount(missing)} (${formatShare(missing, dataset.rows)})` : 'None'}
      </td>
      <td>
        <Distribution feature={feature} sides={sides} />
      </td>
      {editor && (
        <td>
          <div class="toolbar">
            {dataset.features.length > 1 && (
              <RerunLink report={report} change={leavingOut(options, [name])} subject={name}>
                Leave out
              </RerunLink>
            )}
            {(forced || (kind === 'integer' && !date && feature.distribution.length > 2)) && (
              <RerunLink report={report} change={{ categorical }} subject={name}>
                {forced ? 'Read as numbers' : 'Read as categories'}
              </RerunLink>
            )}
          </div>
        </td>
      )}
    </tr>
  );
}
