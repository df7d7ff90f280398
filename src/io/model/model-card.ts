// A saved model in the few facts that its page shows.
import { note, word } from '../../diagnostics/diagnostic';
import { someOf } from '../../diagnostics/wording';
import { showNumber } from '../../engine/checks/distribution';
import { scoredClasses } from '../../engine/dataset/dataset';
import type { ColumnSpec } from '../../engine/dataset/table';
import type { ModelCard } from '../../protocol/model-page';
import { describeGoal } from '../../protocol/option-text';
import type { SavedModel } from './model-file';

export function modelCard(model: SavedModel, name: string): ModelCard {
  const { classes, classifiers, options, notes, diagnostics, recipe } = model;
  const scored = scoredClasses(classes.length);
  const isWarning = (index: number): boolean => diagnostics?.at(index)?.severity === 'warning';
  const columns = model.columns.map((spec, index) => ({
    name: spec.name,
    holds: holdsOf(spec),
    usual: usualOf(spec),
    reliance: model.reliance?.[index],
  }));
  return {
    name,
    method: model.method.name,
    createdAt: model.createdAt,
    trainedOn: model.source.name,
    target: model.target,
    classes,
    goal: options.threshold === undefined ? describeGoal(options) : undefined,
    classifiers: classifiers.map(({ threshold, heldOut }, c) => ({
      label: classes[scored[c]].label,
      threshold,
      heldOut,
    })),
    columns: columns.sort((a, b) => (b.reliance ?? 0) - (a.reliance ?? 0)),
    // A column can be left out as it stands and still be read, as a date is for its weekday.
    excluded: model.excluded.filter((left) => !columns.some((column) => column.name === left.name)),
    warnings: [...new Set([...model.giveAways.map(({ reason }) => reason), ...notes.filter((_, i) => isWarning(i))])],
    notes: [
      ...(recipe?.history ? [word(note('model-looks-back'))] : []),
      ...notes.filter((text, i) => !isWarning(i) && !model.giveAways.some(({ reason }) => reason === text)),
    ],
  };
}

function holdsOf({ kind, holds, spelling }: ColumnSpec): string {
  if (holds) return holds === 'text' ? 'Free text' : 'Identifiers';
  if (kind === 'categorical') return 'Categories';
  if (spelling.type === 'date') return 'Dates';
  const unit = spelling.percent ? '%' : spelling.unit;
  return unit ? `Numbers, in ${unit}` : 'Numbers';
}

function usualOf({ levels, profile }: ColumnSpec): string {
  if (profile?.usual) return profile.usual.map(showNumber).join(' to ');
  const commonest = (profile?.keys ?? []).flatMap((level) => levels.at(level) ?? []);
  return someOf([...new Set([...commonest, ...levels])]);
}
