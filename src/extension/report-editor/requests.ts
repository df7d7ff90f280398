import * as v from 'valibot';
import { InputError, messageOf } from '../../diagnostics/diagnostic';
import { metricIds } from '../../engine/metrics/catalog';
import { objectiveSchema } from '../../engine/metrics/objective';
import { nameAsLabel } from '../../protocol/option-text';
import { exportFormats, type ExportFormat, type RequestOutcome, type Requests, type ToPage } from '../../protocol/page';
import { CHOSEN_LATER } from '../../protocol/report/gain';
import { evaluateOptionsSchema } from '../../protocol/run-options';
import type { App } from '../app';
import { readList, recordChoice, saveScores } from '../commands/act';
import { changeOptions, openMistake, openSet, rerun } from '../commands/manage-runs';
import { copyCommand, exportReport, saveChart } from '../commands/share';
import { trainFromReport } from '../commands/train';
import type { Address } from '../engine-process/stored';

/** The tab that a request came from. */
export interface Asker {
  readonly app: App;
  readonly address: Address;
  readonly ready: boolean;
  onReady(): void;
  /** Shows the report as it now is on the disk. */
  load(): Promise<void>;
  post(message: ToPage): void;
}

type Handler<Input> = (asker: Asker, input: Input) => unknown;

/** Validates a request's input before handling it. The page may be showing an untrusted report file. */
function checked<Input>(schema: v.GenericSchema<unknown, Input>, handle: Handler<Input>) {
  const handler: Handler<Input> = (asker, input) => handle(asker, v.parse(schema, input));
  return handler;
}

const from = (min: number) => v.pipe(v.number(), v.integer(), v.minValue(min));

const handlers: { [Name in keyof Requests]: Handler<Requests[Name]> } = {
  ready: (asker) => asker.onReady(),
  cancel: ({ app, address }) => app.runs.cancel(address.file),
  changeOptions: ({ app, address }) => changeOptions(app, address),
  copyCommand: ({ app, address }) => copyCommand(app, address),
  rerun: checked(v.object({ options: evaluateOptionsSchema }), ({ app, address }, { options }) =>
    rerun(app, address, options),
  ),
  openLine: checked(v.object({ line: from(1) }), ({ app, address }, { line }) => openMistake(app, address, line)),
  openSet: checked(v.object({ index: from(0) }), ({ app, address }, { index }) => openSet(app, address, index)),
  train: checked(v.object({ method: v.string(), optimize: v.optional(objectiveSchema) }), ({ app, address }, choice) =>
    trainFromReport(app, address, choice),
  ),
  export: checked(
    v.object({
      format: v.picklist(Object.keys(exportFormats) as ExportFormat[]),
      metric: v.optional(v.picklist(metricIds)),
    }),
    ({ app, address }, { format, metric }) => exportReport(app, address, format, metric),
  ),
  saveChart: checked(
    v.object({ fileName: v.pipe(v.string(), v.regex(/\.(svg|png)$/)), base64: v.string() }),
    ({ app, address }, chart) => saveChart(app, address, chart),
  ),
  choose: checked(v.pick(evaluateOptionsSchema, CHOSEN_LATER), async (asker, choice) => {
    await recordChoice(asker.app, asker.address, choice);
    await asker.load();
  }),
  list: checked(v.object({ method: v.string(), from: from(0), reasons: v.boolean() }), ({ app, address }, request) =>
    readList(app, address, request),
  ),
  saveScores: checked(v.object({ listOf: v.optional(v.string()) }), ({ app, address }, request) =>
    saveScores(app, address, request),
  ),
};

const envelope = v.object({
  name: v.picklist(Object.keys(handlers) as (keyof Requests)[]),
  input: v.unknown(),
  id: v.optional(v.string()),
});

/**
 * Handles a request. An `InputError` is sent back to the page if that is still showing, and other errors are thrown.
 * A request with an `id` is being waited for, so it is answered however it ends.
 */
export async function answer(asker: Asker, message: unknown): Promise<void> {
  const { name, input, id } = v.parse(envelope, message);
  const reply = ({ output, error }: RequestOutcome): void =>
    asker.post(id === undefined ? { type: 'reply', error } : { type: 'outcome', id, output, error });
  try {
    reply({ output: await handlers[name](asker, input as never) });
  } catch (error) {
    if (error instanceof InputError && asker.ready) return reply({ error: messageOf(error, nameAsLabel) });
    reply({});
    throw error;
  }
}
