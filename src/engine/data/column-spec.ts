import * as v from 'valibot';
import { columnKinds } from './dataset';

/** All that is needed to read a feature from another file as it was read for training. */
export const columnSpecSchema = v.object({
  name: v.string(),
  kind: v.picklist(columnKinds),
  /** Empty unless categorical. */
  levels: v.array(v.string()),
  spelling: v.object({
    type: v.picklist(['number', 'date', 'text']),
    decimal: v.optional(v.picklist(['.', ','])),
    order: v.optional(v.picklist(['dmy', 'mdy'])),
    unit: v.optional(v.string()),
  }),
});
export type ColumnSpec = v.InferOutput<typeof columnSpecSchema>;
