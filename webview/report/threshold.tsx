import type { VNode } from 'preact';
import { useReducer } from 'preact/hooks';
import { meanOf } from '../../src/engine/math/statistics';
import { confusionMetrics, type Confusion } from '../../src/engine/metrics/confusion';
import { confusionAtPoint, pointAt } from '../../src/engine/metrics/curve';
import { bestPoint, defaultObjective, type Objective } from '../../src/engine/metrics/objective';
import { describeObjective, formatObjective } from '../../src/protocol/option-text';
import { precisionRecall, roc } from '../charts/curves';
import { MarkedCurve } from '../charts/marked-curve';
import { Notice, Section } from '../controls/layout';
import { Button } from '../controls/toolkit';
import { formatCount, formatPercent, formatSmall } from '../format';
import { editor, hasScores, request } from '../host';
import { useSaved } from '../view-state';
import { Acting, ActingHint } from './acting';
import { Calibration } from './calibration';
import { BinaryMatrix } from './confusion';
import { Decide } from './decide';
import { ExploredFigures, Outcome } from './explored-figures';
import { pooledCurve } from './pooled-curve';
import { objectiveOf, presetFor, Presets, type Preset } from './presets';
import { rerun } from './rerun';
import { SelectionBar, trainable, type Selection } from './selection';

const decides = ({ report, result }: Selection): boolean => hasScores(report) && result.task === 'binary';

export function ThresholdTab({ selection }: { selection: Selection }): VNode {
  const { result } = selection;
  const acting = decides(selection) ? (
    <Decide selection={selection} />
  ) : (
    result.gain && <Acting selection={selection} curve={result.gain} />
  );
  return (
    <>
      {acting ? (
        <>
          {acting}
          <Section title="Or flag by a threshold">
            <Explorer selection={selection} />
          </Section>
        </>
      ) : (
        <>
          <Explorer selection={selection} />
          <ActingHint selection={selection} />
        </>
      )}
      <Calibration selection={selection} />
    </>
  );
}

interface Choice {
  preset: Preset;
  /** A threshold set by hand, which overrides the preset. */
  byEye?: number;
  /** Nothing has been explored yet, so the run's own threshold and counts are shown. */
  own?: boolean;
}

/** Turns a hand-picked threshold into a recall objective, because a rerun chooses its threshold from an objective. */
function recallObjective({ tp, fn }: Confusion): Objective {
  return { goal: 'recall', atLeast: Math.max(0.01, Math.round((100 * tp) / (tp + fn)) / 100) };
}

function Explorer({ selection }: { selection: Selection }): VNode {
  const { report, result, binary, labels } = selection;
  const initial = { preset: presetFor(report.options.optimize ?? defaultObjective), own: true };
  const [invalidFields, countInvalid] = useReducer((count: number, change: number) => count + change, 0);
  const [{ preset, byEye, own }, choose] = useSaved<Choice>(`threshold ${report.createdAt}`, initial);
  const curve = pooledCurve(binary, report.validation.repeats);
  const given = own ? (meanOf(binary.splits.map((split) => split.threshold)) ?? undefined) : byEye;
  const point = given === undefined ? bestPoint(curve, objectiveOf(preset)) : pointAt(curve, given);
  const thresholdAt = (at: number) => curve.thresholds[at] ?? 1;
  const pick = (at: number) => choose({ preset, byEye: thresholdAt(at) });

  const counts = own ? binary.confusion : confusionAtPoint(curve, point);
  const objective = byEye === undefined ? objectiveOf(preset) : recallObjective(counts);
  const threshold = formatSmall(given ?? thresholdAt(point));
  const noSkill = (counts.tp + counts.fn) / (counts.tp + counts.fn + counts.fp + counts.tn);
  const precision = confusionMetrics(counts).precision ?? 0;
  const costs = preset.goal === 'cost' ? preset : undefined;
  return (
    <>
      <div class="panel stack">
        <Presets
          preset={preset}
          inUse={given === undefined}
          onInvalid={countInvalid}
          onChange={(next) => choose({ preset: next })}
        >
          {!decides(selection) && <SelectionBar selection={selection} />}
        </Presets>
        <div class="slider">
          <span class="muted">Flag fewer</span>
          <input
            type="range"
            aria-label="Threshold"
            aria-valuetext={`${threshold}: ${formatCount(counts.tp)} caught, ${formatCount(counts.fp)} false alarms`}
            min={-1}
            max={curve.thresholds.length - 1}
            value={point}
            onInput={(event) => pick(event.currentTarget.valueAsNumber)}
          />
          <span class="muted">Flag more</span>
          <span class="reading">
            Threshold <strong>{threshold}</strong>
          </span>
        </div>
        <Outcome counts={counts} costs={costs} />
        {result.task === 'multi-class' && (
          <p class="muted">
            Here “{labels.positive}” is flagged against all other classes by itself. The headline gives each row one
            class, so a row that passes two thresholds counts only for the class that passes by more, and its counts
            differ.
          </p>
        )}
        <Adopt selection={selection} objective={objective} disabled={invalidFields > 0} />
      </div>
      <div class="explorer">
        <div class="stack">
          <div>
            <h3>
              At this threshold <span class="tag">{own ? 'The run’s own' : 'Exploratory'}</span>
            </h3>
            <p class="muted">
              {own
                ? 'Each split chose its own on training rows, and the slider is at their mean.'
                : 'Picked while looking at the test rows, so new rows are likely to do a little worse.'}
            </p>
          </div>
          <BinaryMatrix name="exploratory" counts={counts} labels={labels} />
          {!own && objective.goal === 'precision' && precision < objective.atLeast - 1e-9 && (
            <Notice kind="warning">
              {`No threshold reaches a precision of ${formatPercent(objective.atLeast)}. This is the most precise.`}
            </Notice>
          )}
        </div>
        <div class="grid">
          {[precisionRecall, roc].map((kind) => (
            <MarkedCurve kind={kind} curve={curve} name={result.name} noSkill={noSkill} point={point} onPick={pick} />
          ))}
        </div>
      </div>
      <ExploredFigures selection={selection} counts={own ? undefined : counts} costs={costs} />
    </>
  );
}

function Adopt(props: { selection: Selection; objective: Objective; disabled: boolean }): VNode {
  const {
    selection: { report, result },
    objective,
    disabled,
  } = props;
  const trained = trainable(props.selection);
  const how = editor ? 'Both choose' : [<code>--optimize {formatObjective(objective)}</code>, ' chooses'];
  return (
    <div class="toolbar">
      {editor && (
        <>
          {trained && (
            <Button
              primary
              disabled={disabled}
              onClick={() => request('train', { method: trained.id, optimize: objective })}
            >
              Train {trained !== result && `${trained.name} `}with this objective…
            </Button>
          )}
          <Button disabled={disabled} onClick={() => rerun(report, { optimize: objective })}>
            Rerun with this objective
          </Button>
        </>
      )}
      <small class="hint">
        {how} the threshold again on training rows alone, for {describeObjective(objective)}
        {result.task === 'multi-class' && ' in every class'}. A rerun gives figures that you can quote.
      </small>
    </div>
  );
}
