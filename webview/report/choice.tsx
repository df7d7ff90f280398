import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Exclusion } from '../../src/diagnostics/messages/columns';
import type { LaterOptions } from '../../src/protocol/report/gain';
import type { Report } from '../../src/protocol/report/report';
import { Notice } from '../controls/layout';
import { Select } from '../controls/select';
import { ask } from '../host';

/** Records options in the report, which then arrives again with their figures. `problem` shows why that failed. */
export function useChoice({ options }: Report): {
  choose: (change: LaterOptions) => void;
  busy: boolean;
  problem: ComponentChildren;
} {
  const [{ busy, error }, setState] = useState<{ busy: boolean; error?: string }>({ busy: false });
  const choose = (change: LaterOptions) => {
    setState({ busy: true });
    void ask('choose', { ...options, ...change }).then((outcome) => setState({ busy: false, error: outcome.error }));
  };
  return { choose, busy, problem: error && <Notice kind="error">{error}</Notice> };
}

const NAMEABLE: readonly unknown[] = ['requested', 'groupColumn', 'timeColumn', 'eventTime'] satisfies Exclusion[];

/** The columns of the table itself that are worth offering. The kind of one that was left out is not known. */
export function ownColumns({ dataset, diagnostics = [] }: Report): { name: string; numeric: boolean }[] {
  const derived = new Set(
    diagnostics
      .filter(({ code }) => ['column-derived', 'text-scored'].includes(code))
      .map(({ params }) => params.column),
  );
  const leftOut = diagnostics.filter(
    ({ code, params }) => code === 'column-left-out' && NAMEABLE.includes(params.reason),
  );
  return [
    ...dataset.features
      .filter(({ name }) => !derived.has(name))
      .map(({ name, kind, date }) => ({ name, numeric: kind !== 'categorical' && !date })),
    ...leftOut.map(({ params }) => ({ name: String(params.column), numeric: params.reason === 'requested' })),
  ];
}

export function ColumnSelect(props: {
  label: string;
  none: string;
  columns: readonly string[];
  value?: string;
  onChange: (column?: string) => void;
}): VNode {
  const { label, none, columns, value = '' } = props;
  const choices = [...new Set(['', ...columns, value])].map((name) => ({ value: name, name: name || none }));
  return (
    <Select label={label} value={value} choices={choices} onChange={(name) => props.onChange(name || undefined)} />
  );
}
