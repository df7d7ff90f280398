import type { ComponentChildren, VNode } from 'preact';
import { unsetting } from '../../src/protocol/option-changes';
import type { Report } from '../../src/protocol/report/report';
import { runOptions, type ReadOptions } from '../../src/protocol/run-options';
import { Facts, Notes } from '../controls/layout';
import { Menu } from '../controls/menu';
import { formatDate } from '../format';
import { editor } from '../host';
import { rerun } from './rerun';

/** Another separator or header gives other column names, so options that name columns no longer apply. */
const unnamed = unsetting(({ kind, section }) => kind === 'column' || section === 'Columns');

/** How the file was read. */
export function Reading({ report }: { report: Report }): VNode {
  const { source, dataset, options } = report;
  const { reading } = dataset;
  const decision = (option: keyof ReadOptions, current?: string | boolean): [string, ComponentChildren] => {
    const { label, choices: all = [] } = runOptions[option];
    const chosen = all.find(([value]) => String(value) === String(current).toLowerCase());
    const reset = option === 'separator' || option === 'header' ? unnamed : {};
    const items = all
      .filter((choice) => choice !== chosen)
      .map(([value, name]) => ({ name, choose: () => rerun(report, { ...reset, [option]: value }) }));
    const change = editor && (
      <Menu kind="link" label={`Change: ${label}`} items={items}>
        Change
      </Menu>
    );
    return [label, [<span>{chosen?.[1] ?? current ?? 'Worked out from the values'}</span>, change]];
  };

  const facts: [string, ComponentChildren][] = [['Name', source.name + (source.unsaved ? ', with unsaved edits' : '')]];
  if (reading?.sheet) facts.push(['Sheet', reading.sheet]);
  if (reading?.encoding) facts.push(decision('encoding', reading.encoding));
  if (reading?.format === 'csv') {
    facts.push(
      decision('separator', reading.separator),
      decision('header', reading.header),
      decision('decimal', reading.decimal),
    );
  }
  if (dataset.features.some(({ date }) => date)) facts.push(decision('dateOrder', options.dateOrder));
  if (reading?.notes.length) facts.push(['Notes', <Notes notes={reading.notes} />]);
  return <Facts facts={[...facts, ['Evaluated', `${formatDate(report.createdAt)}, with seed ${options.seed}`]]} />;
}
