import { parentPort } from 'node:worker_threads';
import '../engine/checks/features';
import { taskNamed } from '../engine/executor';
import '../engine/explain/importance';
import '../engine/methods/registry';
import '../engine/metrics/score';
import '../engine/metrics/significance';
import '../engine/validation/classifier';
import '../engine/validation/kinship';
import '../io/table/scan';
import './prediction/score-block';
import { flattenError, type TaskReply, type TaskRequest } from './task-messages';

// Loading a module defines its tasks.

async function answer({ name, input }: TaskRequest): Promise<void> {
  try {
    parentPort?.postMessage({ output: await taskNamed(name).perform(input as never) } satisfies TaskReply);
  } catch (error) {
    parentPort?.postMessage({ error: flattenError(error) } satisfies TaskReply);
  }
}

// The pool matches replies to tasks by their order, so a task that waits for the disk must not be overtaken.
let previous = Promise.resolve();
parentPort?.on('message', (request: TaskRequest) => {
  previous = previous.then(() => answer(request));
});
