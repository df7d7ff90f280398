/** The part of a diagnostic that its wording depends on. It is plain JSON, so it can be saved and sent to a thread. */
export interface Coded {
  readonly code: string;
  readonly params: Readonly<Record<string, unknown>>;
}

/** A front end's name for a run option, such as `--date-order`. It may also show the values to choose from. */
export type OptionNamer = (name: string, choices?: readonly string[]) => string;

/** The second argument of every message. */
export interface Context {
  readonly option: OptionNamer;
  /** Turns a nested diagnostic into text. */
  readonly word: (cause: Coded) => string;
}

type Texts = 'file' | 'column' | 'cell' | 'label' | 'method' | 'name' | 'other' | 'text' | 'detail';
type Lists = 'columns' | 'labels' | 'methods' | 'names';
type Numbers = 'line' | 'rows' | 'cells' | 'count' | 'total' | 'limit' | 'min' | 'max' | 'value' | 'baseline';

/** A parameter has the same name and type in every message, so a program can find all that concern one `column`. */
type Vocabulary = Record<Texts, string> & Record<Lists, readonly string[]> & Record<Numbers, number> & { cause: Coded };

/** The parameters that a message needs, and those that it can do without. */
export type Params<Needed extends keyof Vocabulary, Optional extends keyof Vocabulary = never> = Pick<
  Vocabulary,
  Needed
> &
  Partial<Pick<Vocabulary, Optional>>;
