import * as v from 'valibot';

const clustering = v.object({
  k: v.number(),
  silhouette: v.nullable(v.number()),
  /** Per cluster, its size and up to 40 evenly spaced values of its silhouettes in falling order. */
  profiles: v.array(v.object({ size: v.number(), silhouettes: v.array(v.number()) })),
});

/** What a method can tell about one fit, for the report to draw. */
export const fitDetailsSchema = v.variant('kind', [
  v.object({
    kind: v.literal('ekr'),
    chosenK: v.number(),
    sweep: v.array(clustering),
    /** The chosen k's clusters, each brought from `size` to `resampledTo` rows. */
    clusters: v.array(
      v.object({ size: v.number(), resampledTo: v.number(), action: v.picklist(['cut', 'grown', 'kept']) }),
    ),
  }),
  v.object({ kind: v.literal('blend'), members: v.array(v.object({ name: v.string(), weight: v.number() })) }),
]);
export type FitDetails = v.InferOutput<typeof fitDetailsSchema>;
