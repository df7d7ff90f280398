import * as v from 'valibot';
import { word } from '../../diagnostics/diagnostic';
import type { Option, Settings } from '../../engine/hyperparameters';
import { joinIds, parseId, stepIdsOf } from '../../engine/methods/pipeline';
import { methods, pipelineFor } from '../../engine/methods/registry';
import { samplers } from '../../engine/sampling/registry';
import { describeOption } from '../../protocol/option-text';
import { defaultOf, runOptions, type EvaluateOptions } from '../../protocol/run-options';
import { enter, inSection, pickMany, pickOne, type Choice } from '../ui/ask';
import { parseNumber, type Setting } from './menu';

/** The value of the choice that combines a sampler with a method. No real id is a lone plus sign. */
const COMBINE = '+';

type Described = { readonly id: string; readonly name: string; readonly description: string };

const choiceOf = ({ id, name, description }: Described): Choice<string> => ({
  value: id,
  label: name,
  description: id,
  detail: description,
});

const combineChoice = {
  value: COMBINE,
  label: 'A sampler with a method…',
  detail: 'Such as SMOTE, then a random forest.',
};

export const pickSampler = (): Promise<string> => pickOne('Which sampler?', samplers.map(choiceOf));

async function pickCombination(): Promise<string> {
  const sampler = await pickSampler();
  const plainMethods = methods.filter(({ balances }) => !balances);
  return joinIds(sampler, await pickOne('Which method learns from the balanced rows?', plainMethods.map(choiceOf)));
}

export async function pickMethod(): Promise<string> {
  const id = await pickOne('Which method?', [...methods.map(choiceOf), combineChoice], 'Type to search');
  return id === COMBINE ? pickCombination() : id;
}

/** Falls back to the id, because a remembered method may not exist in this version. The job reports that error. */
export function methodName(id: string): string {
  try {
    return pipelineFor(id).name;
  } catch {
    return id;
  }
}

/** Keeps only the settings of the given methods or samplers, because a job refuses any others. */
export function settingsFor(ids: readonly string[], set: EvaluateOptions['set'] = {}): EvaluateOptions['set'] {
  const parts = stepIdsOf(ids);
  const kept = Object.entries(set).filter(([id]) => parts.includes(id));
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

/** Replaces the settings of one method or sampler, and keeps those of the others. */
export function withSettingsOf(
  id: string,
  set: EvaluateOptions['set'],
  all: EvaluateOptions['set'] = {},
): EvaluateOptions['set'] {
  const others = Object.entries(all).filter(([owner]) => !stepIdsOf([id]).includes(owner));
  return { ...Object.fromEntries(others), ...settingsFor([id], set) };
}

export const methodsSetting: Setting = {
  label: runOptions.methods.label,
  current: ({ methods: ids = defaultOf('methods') }) => ids.map(methodName).join(', '),
  async edit({ methods: ids = defaultOf('methods'), set }) {
    const combinations = ids
      .filter((id) => parseId(id).sampler !== undefined)
      .map((id) => ({ value: id, label: methodName(id) }));
    const choices = [...methods.map(choiceOf), ...combinations, combineChoice];
    const picked = await pickMany(
      'Which methods?',
      choices.map((choice) => ({ ...choice, picked: ids.includes(choice.value) })),
    );
    const chosen = picked.filter((id) => id !== COMBINE);
    if (picked.includes(COMBINE)) chosen.push(await pickCombination());
    return chosen.length === 0 ? {} : { methods: [...new Set(chosen)], set: settingsFor(chosen, set) };
  },
};

export const methodOptionsSetting: Setting = {
  label: runOptions.set.label,
  current: (options) => describeOption('set', options),
  async edit({ methods: ids = defaultOf('methods'), set = {} }) {
    const parts = stepIdsOf(ids);
    const owners = [...methods, ...samplers].filter(({ id }) => parts.includes(id));
    const choices = owners.flatMap(({ id, name: owner, options }) => {
      const own = Object.entries<Option<Settings[string]>>(options).map(([name, option]) => {
        const current = set[id]?.[name] ?? option.default;
        const value = { id, name, option, current };
        return { value, label: `${id}.${name}`, description: String(current), detail: option.help };
      });
      return inSection(owner, own);
    });
    const { id, name, option, current } = await pickOne('Which option?', choices);
    const prompt = `${option.help} It accepts ${word(option.accepts)}.`;
    const value = await enter(`${id}.${name}`, prompt, String(current), (text) => parseSetting(option, text));
    return { set: { ...set, [id]: { ...set[id], [name]: value } } };
  },
};

function parseSetting({ schema, accepts }: Option<Settings[string]>, text: string): Settings[string] {
  const value = [parseNumber(text), text.trim()].find((reading) => v.is(schema, reading));
  if (value === undefined) throw new RangeError(`It accepts ${word(accepts)}.`);
  return value;
}
