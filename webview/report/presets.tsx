import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Objective } from '../../src/engine/metrics/objective';

type Goal = Objective['goal'];

/** The chosen goal and the numbers for all goals, so that switching goals does not lose what was typed. */
export interface Preset {
  goal: Goal;
  recall: number;
  precision: number;
  flagged: number;
  miss: number;
  falseAlarm: number;
}

const names: Record<Goal, string> = {
  gmean: 'Best G-mean',
  f1: 'Best F1',
  recall: 'Recall at least',
  precision: 'Precision at least',
  flagged: 'Flag at most',
  cost: 'Lowest cost',
};

export function presetFor(objective: Objective): Preset {
  const preset = { recall: 0.9, precision: 0.8, flagged: 0.1, miss: 10, falseAlarm: 1, goal: objective.goal };
  if ('atLeast' in objective) return { ...preset, [objective.goal]: objective.atLeast };
  return 'atMost' in objective ? { ...preset, flagged: objective.atMost } : { ...preset, ...objective };
}

export function objectiveOf({ goal, miss, falseAlarm, ...shares }: Preset): Objective {
  if (goal === 'recall' || goal === 'precision') return { goal, atLeast: shares[goal] };
  if (goal === 'flagged') return { goal, atMost: shares.flagged };
  return goal === 'cost' ? { goal, miss, falseAlarm } : { goal };
}

interface Props {
  preset: Preset;
  /** False at the run's own threshold, and once the threshold has been moved by hand. */
  inUse: boolean;
  onChange: (preset: Preset) => void;
  /** It is called with 1 when a field stops holding a usable number, and with −1 when that ends. */
  onInvalid: (change: number) => void;
  /** Controls to show before the presets. */
  children: ComponentChildren;
}

export function Presets({ preset, inUse, onChange, onInvalid, children }: Props): VNode {
  const { goal } = preset;
  const field = (name: Exclude<keyof Preset, 'goal'>, label: string, percent = false) => (
    <NumberField
      key={name}
      label={label}
      percent={percent}
      initial={preset[name]}
      onChange={(value) => onChange({ ...preset, [name]: value })}
      onInvalid={onInvalid}
    />
  );
  return (
    <div class="toolbar">
      {children}
      <div class="chips" role="radiogroup" aria-label="Preset">
        {(Object.keys(names) as Goal[]).map((choice) => (
          <label>
            <input
              type="radio"
              name="goal"
              checked={inUse && choice === goal}
              onChange={() => onChange({ ...preset, goal: choice })}
            />
            {names[choice]}
          </label>
        ))}
      </div>
      {(goal === 'recall' || goal === 'precision') && field(goal, `Least ${goal}`, true)}
      {goal === 'flagged' && field(goal, 'Most rows flagged', true)}
      {goal === 'cost' && (
        <div class="toolbar whole-line">
          {field('miss', 'Cost of a miss')}
          {field('falseAlarm', 'Cost of a false alarm')}
          <small class="hint">
            A false alarm costs the action, such as a call. A miss costs what acting would have saved, less the action.
          </small>
        </div>
      )}
    </div>
  );
}

/** Keeps what is being typed, and passes on only a number that is in range. */
export function NumberField(props: {
  label: string;
  percent?: boolean;
  allowsZero?: boolean;
  whole?: boolean;
  initial: number;
  onChange: (value: number) => void;
  onInvalid?: Props['onInvalid'];
}): VNode {
  const { label, percent, allowsZero, whole, initial, onChange, onInvalid } = props;
  const rescale = (value: number, by: number) => (percent ? Number((value * by).toPrecision(12)) : value);
  const accepts = (value: number) =>
    (allowsZero ? value >= 0 : value > 0) &&
    (!whole || Number.isInteger(value)) &&
    value <= (percent ? 100 : Number.MAX_SAFE_INTEGER);
  const [text, setText] = useState(String(rescale(initial, 100)));
  const type = (typed: string) => {
    setText(typed);
    if (accepts(Number(typed))) onChange(rescale(Number(typed), 0.01));
  };
  const valid = accepts(Number(text));
  useLayoutEffect(() => {
    if (valid) return;
    onInvalid?.(1);
    return () => onInvalid?.(-1);
  }, [valid]);
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="number"
        step="any"
        value={text}
        aria-invalid={!valid}
        onInput={(event) => type(event.currentTarget.value)}
      />
      {percent && '%'}
      {!valid && (
        <span class="failure">
          Enter a {whole && 'whole '}number {allowsZero ? 'from' : 'above'} 0{percent && ', up to 100'}.
        </span>
      )}
    </label>
  );
}
