// What the page shows of a model and of a check, and what it may ask about a model.
import type { ModelPerformance } from '../engine/metrics/performance';
import type { ModelCheck } from './report/model-check';

/** All that a model's page shows. It holds none of the fitted state, so it is small whatever the model. */
export interface ModelCard {
  readonly name: string;
  readonly method: string;
  readonly createdAt: string;
  readonly trainedOn: string;
  readonly target: string;
  readonly classes: readonly { readonly label: string; readonly rows: number }[];
  /** Completes "a threshold chosen for …". It is left out if the threshold was set by hand. */
  readonly goal?: string;
  /** One for two classes, or else one for each class against the rest. */
  readonly classifiers: readonly {
    readonly label: string;
    readonly threshold: number;
    readonly heldOut?: ModelPerformance;
  }[];
  /** The columns that new rows need, those that the model relies on most first. */
  readonly columns: readonly {
    readonly name: string;
    readonly holds: string;
    readonly usual: string;
    readonly reliance?: number;
  }[];
  readonly excluded: readonly { readonly name: string; readonly reason: string }[];
  readonly warnings: readonly string[];
  readonly notes: readonly string[];
}

export type ModelView = { kind: 'model'; model: ModelCard } | { kind: 'check'; check: ModelCheck };

/** A model's page may ask for these commands, to be run on its file. */
export const modelCommands = ['predict', 'check', 'exportModel'] as const;
export type ModelRequest = { name: (typeof modelCommands)[number]; input: null };
