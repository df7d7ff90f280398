import type { VNode } from 'preact';
import { metricCatalog, metricIds, type MetricId } from '../../src/engine/metrics/catalog';

interface Props<T> {
  label: string;
  value: T;
  choices: readonly { value: T; name: string }[];
  onChange: (value: T) => void;
}

export function Select<T extends string | number>({ label, value, choices, onChange }: Props<T>): VNode {
  return (
    <label class="field">
      <span>{label}</span>
      <select value={value} onChange={(event) => onChange(choices[event.currentTarget.selectedIndex].value)}>
        {choices.map((choice) => (
          <option key={choice.value} value={choice.value}>
            {choice.name}
          </option>
        ))}
      </select>
    </label>
  );
}

export function MetricSelect({ value, onChange }: Pick<Props<MetricId>, 'value' | 'onChange'>): VNode {
  const choices = metricIds.map((id) => ({ value: id, name: metricCatalog[id].name }));
  return (
    <div class="toolbar">
      <Select label="Metric" value={value} choices={choices} onChange={onChange} />
      <span class="muted">{metricCatalog[value].explanation}</span>
    </div>
  );
}
