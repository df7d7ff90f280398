import type { VNode } from 'preact';
import { useReducer } from 'preact/hooks';
import { ACTING, capacityOf, capacityPoint, type LaterOptions } from '../../src/protocol/report/gain';
import { Section } from '../controls/layout';
import { Button } from '../controls/toolkit';
import { useSaved } from '../view-state';
import { Gain, rankingOf, StakeFields } from './acting';
import { ColumnSelect, ownColumns, useChoice } from './choice';
import { NumberField } from './presets';
import { RowList } from './row-list';
import { SelectionBar, type Selection } from './selection';

/** The form for a capacity and stakes, and under it their gain and their list. It needs the run's kept scores. */
export function Decide({ selection }: { selection: Selection }): VNode {
  const { report, result } = selection;
  const { options, dataset, validation } = report;
  const { gain: curve } = result;
  const { tp, fp, fn, tn } = result.confusion;
  const top =
    options.top ?? (curve ? capacityOf(curve[capacityPoint(curve, options)]) : Math.ceil((tp + fp + fn + tn) / 10));
  const { perDay, valueColumn, actionCost, successRate } = options;
  const [draft, setDraft] = useSaved<LaterOptions>(`stakes ${report.createdAt}`, {
    top,
    perDay,
    valueColumn,
    actionCost,
    successRate,
  });
  const [invalidFields, countInvalid] = useReducer((count: number, change: number) => count + change, 0);
  const { choose, busy, problem } = useChoice(report);
  const edit = (change: LaterOptions) => setDraft({ ...draft, ...change });
  const isRecorded = ACTING.every((name) => draft[name] === { ...options, top }[name]);
  const disabled = busy || invalidFields > 0;
  // A saved draft has lost its undefined entries, which must still replace the report's.
  const submit = () => disabled || choose(Object.fromEntries(ACTING.map((name) => [name, draft[name]])));
  const hasTime = validation.scheme === 'time' || dataset.suggestions.some(({ role }) => role === 'time');
  const amounts = ownColumns(report)
    .filter(({ numeric }) => numeric)
    .map(({ name }) => name);
  return (
    <Section
      title="Whom to act on"
      lead={
        curve
          ? rankingOf(selection)
          : 'Say how many rows you can act on, to see which they are, why, and what acting would have gained.'
      }
    >
      <div
        class="panel stack"
        onKeyDown={({ key, target }) => key === 'Enter' && target instanceof HTMLInputElement && submit()}
      >
        <div class="toolbar">
          <NumberField
            label="Rows to act on"
            whole
            initial={draft.top ?? top}
            onChange={(value) => edit({ top: value })}
            onInvalid={countInvalid}
          />
          {hasTime && (
            <label class="field">
              <input
                type="checkbox"
                checked={draft.perDay}
                onChange={({ currentTarget }) => edit({ perDay: currentTarget.checked || undefined })}
              />
              <span>each day</span>
            </label>
          )}
          <ColumnSelect
            label="Value of a row"
            none="1 for every row"
            columns={amounts}
            value={draft.valueColumn}
            onChange={(column) => edit({ valueColumn: column })}
          />
          <StakeFields stakes={draft} onChange={edit} onInvalid={countInvalid} />
        </div>
        <div class="toolbar">
          <SelectionBar selection={selection} />
          <Button primary={!curve || !isRecorded} disabled={disabled} onClick={submit}>
            {curve ? 'Update the list' : 'Make the list'}
          </Button>
          {curve && !isRecorded && <small class="hint">The figures below are still for the earlier choice.</small>}
        </div>
        {problem}
      </div>
      {curve && (
        <>
          <Gain selection={selection} curve={curve} point={capacityPoint(curve, options)} stakes={options} />
          <RowList key={JSON.stringify([result.id, ACTING.map((name) => options[name])])} selection={selection} />
        </>
      )}
    </Section>
  );
}
