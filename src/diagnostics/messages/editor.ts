// Messages that only the editor gives.
import type { Params } from '../params';

export const editorMessages = {
  'no-report-open': (): string => 'Open a report first, or right-click one in the Reports view.',
  'report-unreadable': ({ detail }: Params<never, 'detail'>): string =>
    `This report ${detail === undefined ? 'no longer exists' : `cannot be read (${detail})`}. Evaluate the data again to make a new one.`,
  'set-has-no-report': ({ detail }: Params<never, 'detail'>): string => detail ?? 'This data set has no report yet.',
  'study-not-comparable': (): string => 'A study cannot be compared. Open one of its reports first.',
  'nothing-to-compare': (): string => 'There is no other run to compare with. Evaluate again first.',
  'run-in-other-window': (): string => 'This run was started in another window. Cancel it there.',
  'save-elsewhere': (): string =>
    'EvenKeel can save only on the machine that holds the workspace. Choose a folder there.',
};
